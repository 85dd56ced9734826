#include "tune/column_profile.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>

enum { LEAST_SIDE = 6, MOST_ASPECT = 3, MOST_ROWS_SEEN = 256, MOST_VALUES_SEEN = 1 << 22 };

struct running_moments {
    int64_t count, distinct; /* distinct stops at 3 */
    double mean, squares;    /* Welford's */
    double seen[2];
    bool has_negatives;
};

static void moments_add(struct running_moments *column, double value, int64_t times)
{
    if (times == 0)
        return;
    const double step = value - column->mean;
    column->has_negatives |= value < 0;
    column->count += times;
    column->mean += step * (double)times / (double)column->count;
    column->squares += step * (value - column->mean) * (double)times;
    for (int64_t k = 0; k < min64(column->distinct, 2); k++)
        if (column->seen[k] == value)
            return;
    if (column->distinct < 2)
        column->seen[column->distinct] = value;
    column->distinct = min64(column->distinct + 1, 3);
}

static void add_values(const struct matrix *x, double *values, struct running_moments *columns,
                       struct column_profile *out)
{
    double nonzero = 0;
    for (int64_t i = 0; i < x->rows; i++) {
        const int64_t start = matrix_row_start(x, i), count = matrix_row_start(x, i + 1) - start;
        elements_to_f64(x->type, element_at(x->type, x->values, start), count, values);
        for (int64_t e = 0; e < count; e++) {
            moments_add(&columns[matrix_is_sparse(x) ? x->column[start + e] : e], values[e], 1);
            nonzero += values[e] != 0;
            out->largest = fmax(out->largest, fabs(values[e]));
            out->has_fractions |= values[e] != floor(values[e]);
        }
    }
    out->zeros = 1 - nonzero / fmax(1, (double)x->rows * (double)x->columns);
}

bool profile_columns(const struct matrix *x, struct column_profile *out, struct error *error)
{
    *out = (struct column_profile){.disparity = 1};
    struct arena arena = {.error = error};
    struct running_moments *columns = ARENA_TAKE(&arena, struct running_moments, x->columns);
    double *deviation = ARENA_TAKE(&arena, double, x->columns);
    if (arena.failed)
        return arena_free(&arena);
    add_values(x, deviation, columns, out);
    int64_t centred = 0;
    for (int64_t j = 0; j < x->columns; j++) {
        struct running_moments *column = &columns[j];
        moments_add(column, 0, x->rows - column->count);
        if (column->distinct < 2)
            continue;
        deviation[out->columns] = sqrt(column->squares / (double)x->rows);
        centred += column->has_negatives && fabs(column->mean) < deviation[out->columns] / 2;
        out->two_valued += column->distinct == 2;
        out->columns++;
    }
    out->is_centred = 10 * centred >= 9 * out->columns;
    qsort(deviation, (size_t)out->columns, sizeof *deviation, compare_doubles);
    if (out->columns > 0)
        out->disparity = deviation[out->columns - 1] / deviation[(out->columns - 1) / 2];
    return arena_free(&arena);
}

/* Some rows with their columns centred. */
struct centred_rows {
    int64_t rows, columns;
    double *value;
};

static void take_centred_rows(const struct matrix *x, struct centred_rows *sample)
{
    for (int64_t i = 0; i < sample->rows; i++)
        matrix_rows_f64(x, i * x->rows / sample->rows, 1, sample->value + i * x->columns);
    for (int64_t j = 0; j < x->columns; j++) {
        double mean = 0;
        for (int64_t i = 0; i < sample->rows; i++)
            mean += sample->value[i * x->columns + j] / (double)sample->rows;
        for (int64_t i = 0; i < sample->rows; i++)
            sample->value[i * x->columns + j] -= mean;
    }
}

/* The variogram: 0 if columns this far apart are the same, and 1 if they are unrelated. */
static double variogram(const struct centred_rows *sample, int64_t lag)
{
    double differences = 0, squares = 0;
    for (int64_t i = 0; i < sample->rows; i++) {
        const double *row = sample->value + i * sample->columns;
        for (int64_t j = 0; j + lag < sample->columns; j++) {
            differences += (row[j] - row[j + lag]) * (row[j] - row[j + lag]);
            squares += row[j] * row[j] + row[j + lag] * row[j + lag];
        }
    }
    return squares > 0 ? differences / squares : 1;
}

/* How unlike a pixel is to the one below it at this width; or 1 if that is no dip in the variogram. */
static double variogram_below(const struct centred_rows *sample, int64_t width)
{
    const int64_t height = sample->columns / width;
    if (width * height != sample->columns || min64(width, height) < LEAST_SIDE ||
        max64(width, height) > MOST_ASPECT * min64(width, height))
        return 1;
    const double below = variogram(sample, width);
    /* Slanted strokes can make a diagonal neighbour a little more alike than the pixel below. */
    const bool is_dip = below < 1.25 * fmin(variogram(sample, width - 1), variogram(sample, width + 1)) &&
                        below < 0.75 * variogram(sample, width / 2);
    return is_dip ? below : 1;
}

bool guess_picture_width(const struct matrix *x, int64_t *width, struct error *error)
{
    const double alike = 0.7;
    struct centred_rows sample = {min64(min64(x->rows, MOST_ROWS_SEEN), MOST_VALUES_SEEN / max64(x->columns, 1)),
                                  x->columns, NULL};
    *width = 0;
    if (sample.rows < 2 || x->columns < (int64_t)LEAST_SIDE * LEAST_SIDE)
        return true;
    if (!ALLOCATE(sample.value, sample.rows * sample.columns, error))
        return false;
    take_centred_rows(x, &sample);
    /* Were the channels of colour interleaved, a value would be more like the third along than the second. */
    const double beside = variogram(&sample, 1), second = variogram(&sample, 2);
    const bool is_smooth = beside < 0.9 && beside < second && variogram(&sample, 3) > fmin(second, alike);
    double best = alike;
    for (int64_t tried = LEAST_SIDE; is_smooth && tried * tried <= MOST_ASPECT * x->columns; tried++) {
        const double below = variogram_below(&sample, tried);
        if (below < best) {
            best = below;
            *width = tried;
        }
    }
    free(sample.value);
    return true;
}
