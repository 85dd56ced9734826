#include "code/robust.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/vectorised.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FEWEST_SAMPLED = 256, /* rows */
    MOST_SAMPLED = 8192,
    FENCE_VALUES = 1 << 19, /* sorted in all, which sets the rows between those two */
    QUANTILE_VALUES = 1 << 22,
    MOST_QUANTILES = 256,
    FEW_OUTLIERS = 3, /* different ones at each end, or one in OUTLIER_RARITY of the different values if that is more */
    OUTLIER_RARITY = 50,
};

/*
 * A gap is wide if it is this many times the range of the ordinary values. The tail of all the columns together is
 * longer than that of one.
 */
static const double COLUMN_GAP = 3, COMMON_GAP = 10;

/* A value in more than this share of the rows is a level of the column, however far out. */
static const double MOST_OUTLYING = 0.25;

/* A sample of the rows, a column at a time. */
struct column_sample {
    struct matrix by_column;
    int64_t rows;
    double *sorted;
};

static bool sample_open(const struct matrix *x, int64_t budget, struct column_sample *sample, struct error *error)
{
    const int64_t affordable = budget / max64(matrix_entries(x) / max64(x->rows, 1), 1);
    *sample = (struct column_sample){.rows = min64(x->rows, max64(FEWEST_SAMPLED, min64(MOST_SAMPLED, affordable)))};
    struct matrix taken = {0};
    struct random random = random_substream(1, 0);
    int64_t rows[MOST_SAMPLED];
    random_sample(&random, x->rows, sample->rows, rows);
    const bool ok = matrix_take_rows(x, rows, sample->rows, &taken, error) &&
                    matrix_transpose(&taken, &sample->by_column, error) &&
                    ALLOCATE(sample->sorted, sample->rows + 1, error);
    matrix_free(&taken);
    return ok;
}

static void sample_close(struct column_sample *sample)
{
    matrix_free(&sample->by_column);
    free(sample->sorted);
}

/* Sort column j, with at most `most_zeros` of the zeros that a sparse matrix leaves out. Returns the count. */
static int64_t sort_column(const struct column_sample *sample, int64_t j, int64_t most_zeros)
{
    const struct matrix *m = &sample->by_column;
    const int64_t start = matrix_row_start(m, j), stored = matrix_row_start(m, j + 1) - start;
    const int64_t count = stored + min64(most_zeros, sample->rows - stored);
    elements_to_f64(m->type, element_at(m->type, m->values, start), stored, sample->sorted);
    memset(sample->sorted + stored, 0, (size_t)(count - stored) * sizeof *sample->sorted);
    qsort(sample->sorted, (size_t)count, sizeof *sample->sorted, compare_doubles);
    return count;
}

/* The different values of a column, ascending. Value k is in rows before[k] .. before[k + 1] of the sorted column. */
struct levels {
    double *value;
    int64_t *before, count;
};

static struct levels find_levels(double *sorted, int64_t count, int64_t unlisted_zeros, int64_t *before)
{
    struct levels levels = {sorted, before, 0};
    for (int64_t i = 0; i < count; i++)
        if (levels.count == 0 || sorted[i] != sorted[levels.count - 1]) {
            before[levels.count] = i + (sorted[i] > 0 ? unlisted_zeros : 0);
            sorted[levels.count++] = sorted[i];
        }
    before[levels.count] = count + unlisted_zeros;
    return levels;
}

static struct fence fence_around(double least, double most, double gap)
{
    const double reach = most > least ? gap * (most - least) : INFINITY;
    return (struct fence){fmax(least - reach, -DBL_MAX), least, most, fmin(most + reach, DBL_MAX)};
}

/* Of the ways to leave out a few levels at each end, the narrowest that leaves them all past its fence. */
static struct fence fence_levels(struct levels levels, double gap)
{
    const int64_t last = levels.count - 1, few = max64(FEW_OUTLIERS, levels.count / OUTLIER_RARITY);
    const int64_t rows = levels.before[levels.count];
    const double *value = levels.value;
    struct fence best = fence_around(value[0], value[last], gap);
    for (int64_t low = 0; low <= min64(few, last); low++)
        for (int64_t high = last; high >= last - few && high > low && 2 * (high - low + 1) >= levels.count; high--) {
            const struct fence fence = fence_around(value[low], value[high], gap);
            const int64_t outlying = rows - (levels.before[high + 1] - levels.before[low]);
            if ((low == 0 || value[low - 1] < fence.below) && (high == last || value[high + 1] > fence.above) &&
                (double)outlying <= MOST_OUTLYING * (double)rows && fence.most - fence.least < best.most - best.least)
                best = fence;
        }
    return best;
}

/* A constant column with one outlier looks just like a rare 0/1 column, so neither vouches for its rare value. */
static void widen(struct levels levels, struct fence fence, double *least, double *most)
{
    const double share = (double)levels.before[1] / (double)levels.before[levels.count];
    *least = fmin(*least, levels.count == 2 && share < MOST_OUTLYING ? fence.most : fence.least);
    *most = fmax(*most, levels.count == 2 && 1 - share < MOST_OUTLYING ? fence.least : fence.most);
}

static void admit_zero(struct fence *fence, double gap)
{
    if (fence_apply(fence, 0) != 0)
        *fence = fence_around(fmin(fence->least, 0), fmax(fence->most, 0), gap);
}

bool fences_find(const struct matrix *x, struct fence *columns, struct fence *common, struct error *error)
{
    struct column_sample sample;
    int64_t before[MOST_SAMPLED + 1] = {0};
    double least = INFINITY, most = -INFINITY;
    const bool ok = sample_open(x, FENCE_VALUES, &sample, error);
    for (int64_t j = 0; ok && j < x->columns; j++) {
        const int64_t count = sort_column(&sample, j, 1);
        struct fence fence = fence_around(0, 0, COLUMN_GAP);
        if (count > 0) {
            const struct levels levels = find_levels(sample.sorted, count, sample.rows - count, before);
            fence = fence_levels(levels, COLUMN_GAP);
            widen(levels, fence, &least, &most);
        }
        if (matrix_is_sparse(x))
            admit_zero(&fence, COLUMN_GAP);
        if (columns)
            columns[j] = fence;
    }
    if (common) {
        *common = least <= most ? fence_around(least, most, COMMON_GAP) : fence_around(0, 0, COMMON_GAP);
        if (matrix_is_sparse(x))
            admit_zero(common, COMMON_GAP);
    }
    sample_close(&sample);
    return ok;
}

VECTORISED static int64_t count_outliers(double below, double above, const double *values, int64_t count)
{
    int64_t outliers = 0;
#pragma omp simd reduction(+ : outliers)
    for (int64_t k = 0; k < count; k++)
        outliers += (values[k] < below) | (values[k] > above);
    return outliers;
}

bool fence_is_crossed(const struct fence *common, const struct matrix *x)
{
    enum { CHUNK = 1024 };
    const int64_t entries = matrix_entries(x);
    int64_t outliers = 0;
#pragma omp parallel for reduction(+ : outliers) if (entries > 1 << 22)
    for (int64_t first = 0; first < entries; first += CHUNK) {
        double values[CHUNK];
        const int64_t count = min64(CHUNK, entries - first);
        elements_to_f64(x->type, element_at(x->type, x->values, first), count, values);
        outliers += count_outliers(common->below, common->above, values, count);
    }
    return outliers > 0;
}

int64_t quantile_count(const struct matrix *x)
{
    return max64(2, min64(x->rows, MOST_QUANTILES));
}

bool quantiles_find(const struct matrix *x, double *table, int64_t stride, struct error *error)
{
    struct column_sample sample;
    const int64_t count = quantile_count(x);
    const bool ok = sample_open(x, QUANTILE_VALUES, &sample, error);
    for (int64_t j = 0; ok && sample.rows > 0 && j < x->columns; j++) {
        sort_column(&sample, j, sample.rows);
        for (int64_t k = 0; k < count; k++)
            table[j * stride + k] = sample.sorted[(k * (sample.rows - 1) + (count - 1) / 2) / (count - 1)];
    }
    sample_close(&sample);
    return ok;
}

/* How many quantiles are under the value, or with `or_equal` not over it. */
static int64_t count_under(const double *quantiles, int64_t count, double value, bool or_equal)
{
    int64_t low = 0;
    while (low < count) {
        const int64_t middle = (low + count) / 2;
        if (quantiles[middle] < value || (or_equal && quantiles[middle] == value))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

double quantile_rank(const double *quantiles, int64_t count, double value)
{
    const int64_t under = count_under(quantiles, count, value, false);
    if (under == count)
        return 1;
    if (quantiles[under] == value)
        return (double)(under + count_under(quantiles, count, value, true) - 1) / 2 / (double)(count - 1);
    if (under == 0)
        return 0;
    const double between = (value - quantiles[under - 1]) / (quantiles[under] - quantiles[under - 1]);
    return ((double)(under - 1) + between) / (double)(count - 1);
}
