#include "classify/centring.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "laplacian/lanes.h"

#include <math.h>
#include <string.h>

enum { COLUMNS, FACTOR, MEANS };

/* A row outside the sample may be any size, and its square must fit a float. */
static const double LARGEST = 1e6;

static float bounded(double value)
{
    return (float)(value > LARGEST ? LARGEST : value < -LARGEST ? -LARGEST : value);
}

static int64_t longest_row(const struct matrix *x, int64_t first, int64_t count)
{
    int64_t longest = 0;
    for (int64_t i = first; i < first + count; i++)
        longest = max64(longest, matrix_row_start(x, i + 1) - matrix_row_start(x, i));
    return longest;
}

/* A row less the mean; or, without one, its stored entries. Returns how many numbers that is. */
static int64_t read_row(const struct matrix *x, int64_t i, const double *mean, double *out)
{
    const int64_t start = matrix_row_start(x, i), count = mean ? x->columns : matrix_row_start(x, i + 1) - start;
    if (!mean)
        elements_to_f64(x->type, element_at(x->type, x->values, start), count, out);
    else
        matrix_rows_f64(x, i, 1, out);
    for (int64_t j = 0; mean && j < count; j++)
        out[j] -= mean[j];
    return count;
}

static double root_mean_square_length(const struct matrix *x, const double *mean, double *row)
{
    double largest = 0, squares = 0;
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t j = read_row(x, i, mean, row); j-- > 0;)
            largest = fabs(row[j]) > largest ? fabs(row[j]) : largest;
    if (!isfinite(1 / largest) || !isfinite(largest))
        return 0;
    const double inverse = 1 / largest;
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t j = read_row(x, i, mean, row); j-- > 0;)
            squares += row[j] * inverse * (row[j] * inverse);
    return largest * sqrt(squares / (double)x->rows);
}

bool centring_fit(const struct matrix *sample, bool stays_sparse, struct parameters *centring, struct error *error)
{
    const int64_t d = sample->columns;
    double *row;
    if (!parameters_create(centring, MEANS + (stays_sparse ? 0 : d), error) ||
        !ALLOCATE(row, stays_sparse ? longest_row(sample, 0, sample->rows) : d, error))
        return false;
    centring->at[COLUMNS] = (double)d;
    double *mean = stays_sparse ? NULL : centring->at + MEANS;
    const double share = 1 / (double)sample->rows;
    for (int64_t i = 0; mean && i < sample->rows; i++) {
        matrix_rows_f64(sample, i, 1, row);
        for (int64_t j = 0; j < d; j++)
            mean[j] += row[j] * share;
    }
    const double factor = 1 / root_mean_square_length(sample, mean, row);
    centring->at[FACTOR] = isfinite(factor) ? factor : 0;
    free(row);
    return true;
}

static bool copy_pattern(const struct matrix *x, int64_t first, int64_t count, struct matrix *out, struct error *error)
{
    const int64_t start = x->start[first], entries = x->start[first + count] - start;
    if (!matrix_sparse(out, count, x->columns, entries, ELEMENT_F32, error))
        return false;
    for (int64_t i = 0; i <= count; i++)
        out->start[i] = x->start[first + i] - start;
    memcpy(out->column, x->column + start, (size_t)entries * sizeof *out->column);
    return true;
}

VECTORISED static void centre_floats(const float *row, const double *mean, double factor, int64_t count, float *to)
{
#pragma omp simd
    for (int64_t j = 0; j < count; j++) {
        const float value = (float)((row[j] - mean[j]) * factor), most = (float)LARGEST;
        const float under = value < most ? value : most;
        to[j] = under > -most ? under : -most;
    }
}

bool centring_apply(struct parameters centring, const struct matrix *x, int64_t first, int64_t count,
                    struct matrix *out, struct error *error)
{
    if (centring.count != MEANS && centring.count != MEANS + x->columns)
        return FAIL_MODEL(error);
    if (centring.at[COLUMNS] != (double)x->columns)
        return FAIL(error, "the columns differ: there are %" PRId64 ", and were %.0f in the saved run", x->columns,
                    centring.at[COLUMNS]);
    const double *mean = centring.count > MEANS ? centring.at + MEANS : NULL, factor = centring.at[FACTOR];
    const int64_t longest = mean ? x->columns : longest_row(x, first, count);
    double *rows;
    if (!(!mean && matrix_is_sparse(x) ? copy_pattern(x, first, count, out, error)
                                       : matrix_dense(out, count, x->columns, ELEMENT_F32, error)) ||
        !ALLOCATE(rows, longest * threads_count(), error))
        return false;
#pragma omp parallel for if (count * longest > 100000)
    for (int64_t i = 0; i < count; i++) {
        double *row = rows + thread_number() * longest;
        float *to = (float *)out->values + matrix_row_start(out, i);
        if (mean && x->type == ELEMENT_F32 && !matrix_is_sparse(x)) {
            centre_floats((const float *)x->values + (first + i) * longest, mean, factor, longest, to);
            continue;
        }
        const int64_t length = read_row(x, first + i, mean, row);
        for (int64_t j = 0; j < length; j++)
            to[j] = bounded(row[j] * factor);
    }
    free(rows);
    return true;
}
