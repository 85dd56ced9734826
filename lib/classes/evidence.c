#include "classes/evidence.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <math.h>

enum {
    WIDEST = 50000,
    FEW_ROWS = 192,          /* of known rows, to compare each with all the others */
    SAMPLE_VALUES = 2000000, /* of the common class: rows times columns */
    NEIGHBOURS = 4,
    SHUFFLES = 400,
};

/* In standard deviations of the agreement under shuffled labels; chance on real tables stayed under 4.6 in 4,760 draws.
 */
#define CLEAR_FIT 5.5
#define CLEAR_GAIN 4.5

/* Labelled rows are seldom quite a random draw, so this share of them may have a labelled or a distant neighbour. */
#define MIXTURE_SLACK 0.2

struct sample {
    int64_t count, columns;
    int64_t *row;
    float *values;
};

bool evidence_is_available(const struct matrix *x)
{
    return x && x->values && x->columns > 0 && x->columns <= WIDEST;
}

/* Append `wanted` rows, evenly spread over the `total` known rows that have, or lack, the class. */
static void choose_rows(const struct labels *y, int32_t class, bool has_it, int64_t total, int64_t wanted,
                        struct sample *s)
{
    for (int64_t i = 0, seen = 0, taken = 0; i < y->rows && taken < wanted; i++)
        if (y->label[i] != UNKNOWN && (y->label[i] == class) == has_it && seen++ == taken * total / wanted) {
            s->row[s->count++] = i;
            taken++;
        }
}

static float *values_of(const struct sample *s, int64_t i)
{
    return s->values + i * s->columns;
}

static void scale_rows(struct sample *s)
{
    for (int64_t i = 0; i < s->count; i++) {
        float *row = values_of(s, i);
        double squares = 0;
        for (int64_t c = 0; c < s->columns; c++)
            squares += (double)row[c] * row[c];
        for (int64_t c = 0; squares > 0 && c < s->columns; c++)
            row[c] = (float)(row[c] / sqrt(squares));
    }
}

/* To a range of 1, which evens out a table's units and leaves pixels much as they are. */
static void scale_columns(struct sample *s)
{
    for (int64_t c = 0; c < s->columns; c++) {
        double least = INFINITY, most = -INFINITY;
        for (int64_t i = 0; i < s->count; i++) {
            least = fmin(least, values_of(s, i)[c]);
            most = fmax(most, values_of(s, i)[c]);
        }
        for (int64_t i = 0; i < s->count; i++)
            values_of(s, i)[c] = most > least ? (float)((values_of(s, i)[c] - least) / (most - least)) : 0;
    }
}

static void load_rows(const struct matrix *x, struct sample *s)
{
    for (int64_t i = 0; i < s->count; i++)
        matrix_rows_f32(x, s->row[i], 1, values_of(s, i));
    (matrix_is_sparse(x) ? scale_rows : scale_columns)(s);
}

static float squared_distance(const struct sample *s, int64_t i, int64_t j)
{
    const float *a = values_of(s, i), *b = values_of(s, j);
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int64_t c = 0; c < s->columns; c++)
        sum += (a[c] - b[c]) * (a[c] - b[c]);
    return sum;
}

/* Nearest first; -1 where there are too few. */
struct nearest {
    int64_t place[NEIGHBOURS];
    float distance[NEIGHBOURS];
};

/* Among the sample's rows from `first` up to `end`. */
static struct nearest find_nearest(const struct sample *s, int64_t i, int64_t first, int64_t end)
{
    struct nearest n;
    for (int k = 0; k < NEIGHBOURS; k++) {
        n.place[k] = -1;
        n.distance[k] = INFINITY;
    }
    for (int64_t j = first; j < end; j++) {
        float distance = j == i ? INFINITY : squared_distance(s, i, j);
        for (int k = NEIGHBOURS - 1; k >= 0 && distance < n.distance[k]; k--) {
            if (k + 1 < NEIGHBOURS) {
                n.place[k + 1] = n.place[k];
                n.distance[k + 1] = n.distance[k];
            }
            n.place[k] = j;
            n.distance[k] = distance;
        }
    }
    return n;
}

/* How many neighbours share a row's label, the kth counting 1/k. */
static double agreement(const struct nearest *nearest, const int64_t *label, int64_t first, int64_t count)
{
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        for (int k = 0; k < NEIGHBOURS && nearest[i].place[k] >= 0; k++)
            sum += (label[i] == label[nearest[i].place[k] - first]) / (k + 1.0);
    return sum;
}

/*
 * A permutation test: the z-score of the agreement, if the `count` rows from `first` had the labels of the sample's
 * first rows. The square root evens out the long tail of a small count.
 */
static double fit_score(const struct sample *s, const struct labels *y, int64_t first, int64_t count)
{
    struct nearest nearest[FEW_ROWS];
    int64_t label[FEW_ROWS];
    for (int64_t i = 0; i < count; i++) {
        nearest[i] = find_nearest(s, first + i, first, first + count);
        label[i] = y->label[s->row[i]];
    }
    double observed = sqrt(1 + agreement(nearest, label, first, count)), sum = 0, squares = 0;
    struct random random = random_substream(1, 0);
    for (int i = 0; i < SHUFFLES; i++) {
        random_choose(&random, label, count, count);
        double shuffled = sqrt(1 + agreement(nearest, label, first, count)) - observed;
        sum += shuffled;
        squares += shuffled * shuffled;
    }
    double mean = sum / SHUFFLES, variance = squares / SHUFFLES - mean * mean;
    return variance > 1e-9 ? -mean / sqrt(variance) : 0;
}

bool evidence_of_shift(const struct matrix *x, const struct labels *y, bool *found, struct error *error)
{
    int64_t known = labels_count(y, 0, NULL), count = min64(known, FEW_ROWS), rows[2 * FEW_ROWS];
    struct sample s = {.columns = x->columns, .row = rows};
    if (!ALLOCATE(s.values, 2 * count * s.columns, error))
        return false;
    choose_rows(y, UNKNOWN, false, known, count, &s);
    count = s.count;
    for (int64_t i = 0; i < count; i++)
        rows[s.count++] = min64(rows[i] + 1, x->rows - 1);
    load_rows(x, &s);
    double as_read = fit_score(&s, y, 0, count), shifted = fit_score(&s, y, count, count);
    /* In sorted data both fit well, and they may differ by much. */
    *found = shifted > CLEAR_FIT && shifted - as_read > fmax(CLEAR_GAIN, as_read);
    free(s.values);
    return true;
}

/* Twice the distance within which nearly all of the sample's first `count` rows have a neighbour; squared. */
static double usual_reach(const struct sample *s, int64_t count)
{
    double distances[FEW_ROWS];
    int64_t tried = min64(count, FEW_ROWS);
    for (int64_t i = 0; i < tried; i++)
        distances[i] = find_nearest(s, i * count / tried, 0, s->count).distance[0];
    qsort(distances, (size_t)tried, sizeof *distances, compare_doubles);
    return 4 * distances[tried * 19 / 20];
}

/* A row of a true class has a neighbour of its own kind, or none nearby. A drawn row has what any row has. */
static bool is_mixed(const struct sample *s, int64_t commons)
{
    int64_t others = s->count - commons, among = 0;
    double reach = usual_reach(s, commons);
    for (int64_t i = commons; i < s->count; i++) {
        struct nearest n = find_nearest(s, i, 0, s->count);
        among += n.place[0] < commons && n.distance[0] <= reach;
    }
    double expected = (double)others * (double)commons / (double)(s->count - 1);
    return (double)among >= (1 - MIXTURE_SLACK) * expected;
}

bool evidence_of_mixture(const struct matrix *x, const struct labels *y, int32_t common, bool *found,
                         struct error *error)
{
    int64_t all_commons = 0;
    for (int64_t i = 0; i < y->rows; i++)
        all_commons += y->label[i] == common;
    int64_t all_others = labels_count(y, 0, NULL) - all_commons, others = min64(all_others, FEW_ROWS);
    *found = false;
    if (others == 0 || all_commons < all_others)
        return true;
    /* The common class is thinned at least as much as the others, or it would crowd out their own neighbours. */
    int64_t commons = min64(all_commons * others / all_others, max64(SAMPLE_VALUES / max64(x->columns, 64), others));
    struct arena arena = {.error = error};
    struct sample s = {.columns = x->columns,
                       .row = ARENA_TAKE(&arena, int64_t, commons + others),
                       .values = ARENA_TAKE(&arena, float, (commons + others) * x->columns)};
    if (!arena.failed) {
        choose_rows(y, common, true, all_commons, commons, &s);
        choose_rows(y, common, false, all_others, others, &s);
        load_rows(x, &s);
        *found = is_mixed(&s, commons);
    }
    return arena_free(&arena);
}
