#include "search/sketch.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/threads.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    CENTRE_SAMPLE = 31,
    PROBES = 31,        /* rows whose surroundings are measured... */
    PROBE_SAMPLE = 512, /* ...among this many */
    NEAR = 2,
    FAR = 16, /* ranks whose distances give the dimension */
    USUAL_K = 10,
    FEWEST_FOR_BYTES = 24, /* columns; below this the products are a small part of the work */
    ROWS_AN_EXCESS = 6000, /* bytes save, on so many rows, what a row's exact sums cost if nothing is rounded */
    MOST_EXCESS = 5,       /* past this, the approximate search's shortlists overflow */
    COMMON_SHARE = 20,     /* a sparse column in one row of so many is cheaper to multiply densely */
};

/* How rows are turned into coordinates. */
struct quantiser {
    const struct space *space;
    struct sketch *sketch;
    int64_t coordinates;
    double *centre; /* dense only */
    double slack;   /* the h of sketch.h */
};

bool sketch_create(struct sketch *sketch, int64_t rows, int64_t words, int bits, struct error *error)
{
    sketch->rows = rows;
    sketch->words = words;
    sketch->bits = bits;
    return ALLOCATE(sketch->word, size_product(rows, words), error) && ALLOCATE(sketch->row, rows, error);
}

void sketch_free(struct sketch *sketch)
{
    free(sketch->word);
    free(sketch->row);
    free(sketch->place);
    *sketch = (struct sketch){0};
}

double sketch_factor(const struct space *space, const struct sketch *sketch, int64_t i)
{
    if (space->metric != METRIC_COSINE)
        return sketch->unit;
    return space->length2[i] > 0 ? 1 / sqrt(space->length2[i]) : 0;
}

/* Floats of scratch for a thread: coordinates, their rounding, and a cache line that keeps threads apart. */
static int64_t thread_stride(int64_t coordinates)
{
    return 2 * coordinates + 16;
}

static double median(double *values, int64_t count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

/* Distances ignore a shift, and centred rows round more finely. A median is not dragged off by an outlier. */
static void find_centre(const struct quantiser *quantiser)
{
    const struct space *space = quantiser->space;
    struct row row[CENTRE_SAMPLE];
    double factor[CENTRE_SAMPLE];
    for (int64_t s = 0; s < CENTRE_SAMPLE; s++) {
        row[s] = space_row(space, s * space->rows / CENTRE_SAMPLE);
        factor[s] = sketch_factor(space, quantiser->sketch, s * space->rows / CENTRE_SAMPLE);
    }
#pragma omp parallel for if (space->columns > 256)
    for (int64_t c = 0; c < space->columns; c++) {
        double values[CENTRE_SAMPLE];
        for (int64_t s = 0; s < CENTRE_SAMPLE; s++)
            values[s] = factor[s] * cell_at(space->cell, row[s].values, c);
        quantiser->centre[c] = median(values, CENTRE_SAMPLE);
    }
}

/* Fill in row i's coordinates, and return the squared length of what they leave out. */
static double place_row(const struct quantiser *quantiser, int64_t i, float *coordinate)
{
    const struct space *space = quantiser->space;
    const struct row row = space_row(space, i);
    const double factor = sketch_factor(space, quantiser->sketch, i);
    if (!row.column) {
        space->kernels->shift(space->cell, row.values, factor, quantiser->centre, row.count, coordinate);
        return 0;
    }
    double rare2 = 0;
    memset(coordinate, 0, (size_t)quantiser->coordinates * sizeof *coordinate);
    for (int64_t e = 0; e < row.count; e++) {
        const double value = factor * cell_at(space->cell, row.values, e);
        const int32_t place = quantiser->sketch->place[row.column[e]];
        if (place)
            coordinate[place - 1] = (float)value;
        else
            rare2 += value * value;
    }
    /* The rare products are summed in floats. */
    return rare2 * (1 - (double)(row.count + 16) * FLT_EPSILON);
}

/* The part of row i's cost that is not a distance, less all that floating point can lose on the way. */
static double own_cost(const struct quantiser *quantiser, int64_t i, double length2)
{
    const struct space *space = quantiser->space;
    const double unit = quantiser->sketch->unit, in_sums = 4 * (double)(space_row(space, i).count + 16) * DBL_EPSILON;
    const double raw2 = space->length2[i] * unit * unit, in_floats = 8 * FLT_EPSILON * length2 + 1e-30;
    if (space->metric == METRIC_COSINE)
        return (space->length2[i] == 0 ? 1 - 4 * FLT_EPSILON : 0) - in_sums - in_floats;
    if (space->metric == METRIC_DOT)
        return -raw2 * (1 + 4 * FLT_EPSILON + in_sums) - in_floats;
    return -1e-24 * raw2 - in_floats;
}

static void round_rows(const struct quantiser *quantiser, float *scratch)
{
    const struct sketch *sketch = quantiser->sketch;
    const double h = quantiser->slack, gain = sqrt(2 / (1 + h));
#pragma omp parallel for schedule(dynamic, 256) if (sketch->rows > 1000)
    for (int64_t i = 0; i < sketch->rows; i++) {
        float *coordinate = scratch + thread_number() * thread_stride(quantiser->coordinates);
        const double rare2 = place_row(quantiser, i, coordinate);
        const struct rounding rounded = quantiser->space->kernels->round(
            coordinate, quantiser->coordinates, sketch->bits, sketch->word + i * sketch->words);
        const double margin = 2 * (1 + 4 * FLT_EPSILON) * rounded.error2 / h;
        const double offset = rounded.length2 / (1 + h) - margin + rare2 + own_cost(quantiser, i, rounded.length2);
        sketch->row[i] = (struct sketch_row){(float)(rounded.scale * gain), (float)offset, rounded.sum, (float)margin};
    }
}

/* What a sample says about the rows. */
struct row_statistics {
    double dimension; /* twice the distance holds 2^dimension times the rows */
    /* For each probe: two rows' rounding errors, over its distance to its USUAL_K-th neighbour among all the rows. */
    double blur8[PROBES], blur16[PROBES];
};

static double quantiser_distance(const struct quantiser *quantiser, int64_t i, int64_t j)
{
    struct space plain = *quantiser->space;
    if (plain.metric == METRIC_COSINE)
        return sqrt(2 - 2 * space_similarity(&plain, i, j));
    plain.metric = METRIC_EUCLIDEAN;
    return -space_similarity(&plain, i, j) * quantiser->sketch->unit;
}

static struct row_statistics survey_rows(const struct quantiser *quantiser, float *scratch)
{
    const int64_t rows = quantiser->space->rows, n = quantiser->coordinates;
    const struct kernels *kernels = quantiser->space->kernels;
    double far[PROBES], growth[PROBES], error8[PROBES], error16[PROBES];
#pragma omp parallel for if (rows > 1000)
    for (int64_t p = 0; p < PROBES; p++) {
        const int64_t i = p * rows / PROBES;
        struct random random = random_substream(0, p);
        double distance[PROBE_SAMPLE];
        for (int64_t s = 0; s < PROBE_SAMPLE; s++)
            distance[s] = quantiser_distance(quantiser, i, random_below(&random, rows));
        qsort(distance, PROBE_SAMPLE, sizeof *distance, compare_doubles);
        far[p] = distance[FAR - 1];
        growth[p] = log((far[p] + DBL_MIN) / (distance[NEAR - 1] + DBL_MIN));

        float *coordinate = scratch + thread_number() * thread_stride(n);
        place_row(quantiser, i, coordinate);
        error8[p] = sqrt((double)kernels->round(coordinate, n, 8, coordinate + n).error2);
        error16[p] = sqrt((double)kernels->round(coordinate, n, 16, coordinate + n).error2);
    }
    struct row_statistics statistics = {.dimension =
                                            fmax(1, log((double)FAR / NEAR) / fmax(median(growth, PROBES), 1e-3))};
    const double thinning = pow((double)USUAL_K / FAR * PROBE_SAMPLE / (double)rows, 1 / statistics.dimension);
    for (int64_t p = 0; p < PROBES; p++) {
        statistics.blur8[p] = 2 * error8[p] / (far[p] * thinning + 1e-100);
        statistics.blur16[p] = 2 * error16[p] / (far[p] * thinning + 1e-100);
    }
    return statistics;
}

/* The bound is tightest where h is the blur. */
static double best_slack(double *blur)
{
    return fmin(fmax(median(blur, PROBES), 1e-5), 0.5);
}

/*
 * How many pairs pass the bound for each that should. It is a mean, since the rows of one cluster that lies far from
 * the centre can cost more than all the others save.
 */
static double mean_excess(double *blur, double dimension, int64_t rows)
{
    const double h = best_slack(blur);
    double excess = 0;
    for (int64_t p = 0; p < PROBES; p++)
        excess += fmin(pow(1 + (h + blur[p] * blur[p] / h) / 2, dimension), (double)rows / USUAL_K) / PROBES;
    return excess;
}

/* Bytes multiply twice as fast, but each pair that their looser bound lets through costs an exact sum. */
static int choose_bits(struct quantiser *quantiser, float *scratch)
{
    const struct space *space = quantiser->space;
    quantiser->slack = 1.0 / 1024;
    if (space_is_sparse(space) || space->rows < 4 * PROBE_SAMPLE)
        return 16;
    struct row_statistics sample = survey_rows(quantiser, scratch);
    quantiser->sketch->dimension = sample.dimension;
    const double excess = mean_excess(sample.blur8, sample.dimension, space->rows) -
                          mean_excess(sample.blur16, sample.dimension, space->rows);
    const bool bytes = space->columns >= FEWEST_FOR_BYTES && space->columns <= MOST_BYTE_COLUMNS &&
                       excess < fmin((double)space->rows / ROWS_AN_EXCESS, MOST_EXCESS);
    quantiser->slack = best_slack(bytes ? sample.blur8 : sample.blur16);
    return bytes ? 8 : 16;
}

static bool choose_common_columns(struct quantiser *quantiser, struct error *error)
{
    const struct space *space = quantiser->space;
    if (!ALLOCATE(quantiser->sketch->place, space->columns, error))
        return false;
    int32_t *place = quantiser->sketch->place;
    const int64_t step = ceil_div(space->rows, 8192);
    for (int64_t i = 0; i < space->rows; i += step) {
        const struct row row = space_row_as(space, i, true);
        for (int64_t e = 0; e < row.count; e++)
            place[row.column[e]]++;
    }
    quantiser->coordinates = 0;
    for (int64_t c = 0; c < space->columns; c++)
        if (place[c])
            place[c] = place[c] * step * COMMON_SHARE > space->rows ? (int32_t)++quantiser->coordinates : 0;
    return true;
}

bool sketch_space(const struct space *space, struct sketch *sketch, struct error *error)
{
    *sketch = (struct sketch){.unit = space->longest > 0 ? 1 / space->longest : 1, .dimension = INFINITY};
    struct quantiser quantiser = {.space = space, .sketch = sketch, .coordinates = space->columns};
    const bool sparse = space_is_sparse(space);
    struct arena arena = {.error = error, .failed = sparse && !choose_common_columns(&quantiser, error)};
    float *scratch = ARENA_TAKE(&arena, float, threads_count() * thread_stride(quantiser.coordinates));
    quantiser.centre = ARENA_TAKE(&arena, double, quantiser.coordinates);
    bool ok = !arena.failed;
    if (ok) {
        if (!sparse && space->rows > 0)
            find_centre(&quantiser);
        const int bits = choose_bits(&quantiser, scratch);
        ok = sketch_create(sketch, space->rows, ceil_div(quantiser.coordinates, 32 / bits), bits, error);
    }
    if (ok)
        round_rows(&quantiser, scratch);
    else
        sketch_free(sketch);
    arena_free(&arena);
    return ok;
}
