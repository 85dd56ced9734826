#include "code/principal.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "base/threads.h"
#include "base/vectorised.h"
#include "code/basis.h"
#include "code/dense_product.h"
#include "code/sparse_product.h"
#include "matrix/blas.h"

enum { BLOCK_ROWS = 128, LANES = 8, SPARE_AXES = 16, PASSES = 4 };

/* The error of an axis falls with the root of the rows that it is fitted to, and with these it is a few percent. */
enum { LEAST_SAMPLE = 25000, SAMPLE_PER_AXIS = 256 };

/* Narrow rows cost little, so more are taken. */
enum { LEAST_NARROW_SAMPLE = 100000 };

/* Eigenvalues within this share of the largest survive two products in a row without sinking into rounding. */
static const double FLAT_SPECTRUM = 1e-3;

static const char *const ADVICE = "a smaller --rank needs less";

VECTORISED static void centred_rows(const struct matrix *x, const double *mean, int64_t first, int64_t count,
                                    double *out)
{
    matrix_rows_f64(x, first, count, out);
    for (int64_t i = 0; i < count; i++)
        for (int64_t j = 0; j < x->columns; j++)
            out[i * x->columns + j] -= mean[j];
}

VECTORISED static void add_dense(const double *values, int64_t count, double *restrict sums)
{
    for (int64_t j = 0; j < count; j++)
        sums[j] += values[j];
}

/* Each lane sums its own share of the rows, in order, so the threads change no bit. */
static bool find_mean(const struct matrix *x, double *mean, struct error *error)
{
    const int64_t d = x->columns, lanes = matrix_entries(x) > max64(1 << 20, 2 * LANES * d) ? LANES : 1;
    const int64_t stride = 2 * d + 8; /* the sums, a row, and a cache line between lanes */
    double *rooms;
    if (!ALLOCATE(rooms, lanes * stride, error))
        return false;
#pragma omp parallel for schedule(dynamic) if (lanes > 1)
    for (int64_t lane = 0; lane < lanes; lane++) {
        double *restrict sums = rooms + lane * stride, *restrict values = sums + d;
        for (int64_t i = x->rows * lane / lanes; i < x->rows * (lane + 1) / lanes; i++) {
            const int64_t start = matrix_row_start(x, i), count = matrix_row_start(x, i + 1) - start;
            elements_to_f64(x->type, element_at(x->type, x->values, start), count, values);
            if (matrix_is_sparse(x))
                for (int64_t e = 0; e < count; e++)
                    sums[x->column[start + e]] += values[e];
            else
                add_dense(values, count, sums);
        }
    }
    for (int64_t j = 0; j < d; j++) {
        for (int64_t lane = 1; lane < lanes; lane++)
            rooms[j] += rooms[lane * stride + j];
        mean[j] = rooms[j] / (double)max64(x->rows, 1);
    }
    free(rooms);
    return true;
}

static bool project_dense(const struct matrix *x, const double *mean, const double *map, struct matrix *out,
                          struct error *error)
{
    const int64_t d = x->columns, width = out->columns, block = min64(BLOCK_ROWS, x->rows);
    double *rooms;
    if (!ALLOCATE(rooms, threads_count() * block * (width + d), error))
        return false;
#pragma omp parallel for schedule(dynamic)
    for (int64_t first = 0; first < x->rows; first += BLOCK_ROWS) {
        const int64_t count = min64(block, x->rows - first);
        double *product = rooms + thread_number() * block * (width + d), *rows = product + block * width;
        centred_rows(x, mean, first, count, rows);
        multiply_f64(count, width, d, 1, as_is(rows, d), as_is(map, width), 0, product, width);
        elements_from_f64(out->type, product, count * width, element_at(out->type, out->values, first * width));
    }
    free(rooms);
    return true;
}

/* `precision` is that of a sparse product. */
static bool project(const struct matrix *x, const double *mean, const double *map, enum element precision,
                    struct matrix *out, struct error *error)
{
    /* An integer of 32 bits may lose its last digits in a float, and they may be all that varies. */
    const bool fits_float = x->type == ELEMENT_F32 || element_size(x->type) <= 2;
    if (!matrix_is_sparse(x))
        return (fits_float && out->type == ELEMENT_F32 ? dense_product : project_dense)(x, mean, map, out, error);
    const int64_t d = x->columns, width = out->columns;
    double *offset;
    if (!ALLOCATE(offset, width, error))
        return false;
    multiply_f64(1, width, d, 1, as_is(mean, d), as_is(map, width), 0, offset, width);
    const bool ok = sparse_product(x, map, NULL, offset, precision, out, error);
    free(offset);
    return ok;
}

bool project_centred(const struct matrix *x, const double *mean, const double *map, struct matrix *out,
                     struct error *error)
{
    return project(x, mean, map, out->type == ELEMENT_F32 ? element_working_type(x->type) : ELEMENT_F64, out, error);
}

static void sum_covariance(const struct matrix *x, const double *mean, int64_t lanes, double *rooms, double *sums)
{
    const int64_t d = x->columns, block = 4 * BLOCK_ROWS;
#pragma omp parallel for schedule(dynamic) if (lanes > 1)
    for (int64_t lane = 0; lane < lanes; lane++) {
        double *rows = rooms + lane * block * d;
        for (int64_t first = lane * block; first < x->rows; first += lanes * block) {
            const int64_t count = min64(block, x->rows - first);
            centred_rows(x, mean, first, count, rows);
            gram_f64(d, count, transposed(rows, d), 1, sums + lane * d * d);
        }
    }
    for (int64_t lane = 1; lane < lanes; lane++)
        for (int64_t k = 0; k < d * d; k++)
            sums[k] += sums[lane * d * d + k];
}

static bool find_by_covariance(const struct matrix *x, int64_t most, struct principal *out, struct error *error)
{
    /* A wide product has tiles enough for the threads; a narrow one is shared out by rows. */
    const int64_t d = x->columns, lanes = d <= 512 ? LANES : 1;
    struct arena arena = {.error = error};
    double *rooms = ARENA_TAKE(&arena, double, lanes * 4 * BLOCK_ROWS * d);
    double *sums = ARENA_TAKE(&arena, double, size_product(lanes, d * d));
    if (arena.failed)
        return arena_free(&arena);
    sum_covariance(x, out->mean, lanes, rooms, sums);
    bool ok = ALLOCATE(out->eigenvalue, d, error) && gram_decompose(d, sums, out->eigenvalue, &out->count, error);
    out->count = min64(out->count, most);
    ok = ok && ALLOCATE(out->axis, d * out->count, error);
    for (int64_t j = 0; ok && j < d; j++)
        for (int64_t k = 0; k < out->count; k++)
            out->axis[j * out->count + k] = sums[k * d + j];
    return arena_free(&arena) && ok;
}

/* right = (x - mean)' left. by_column is the transpose of a sparse x. */
static bool project_back(const struct matrix *x, const struct matrix *by_column, const double *mean,
                         const struct matrix *left, enum element precision, struct matrix *right, struct error *error)
{
    const int64_t d = x->columns, width = left->columns, block = min64(2 * BLOCK_ROWS, x->rows);
    const double *from = left->values;
    double *to = right->values, *room;
    bool ok = true;
    right->columns = width;
    if (!ALLOCATE(room, matrix_is_sparse(x) ? width : size_product(block, d), error))
        return false;
    if (matrix_is_sparse(x)) {
        for (int64_t i = 0; i < x->rows; i++)
            for (int64_t k = 0; k < width; k++)
                room[k] += from[i * width + k];
        ok = sparse_product(by_column, from, mean, room, precision, right, error);
    } else {
        for (int64_t first = 0; first < x->rows; first += block) {
            const int64_t count = min64(block, x->rows - first);
            centred_rows(x, mean, first, count, room);
            multiply_f64(d, width, count, 1, transposed(room, d), as_is(from + first * width, width), first > 0, to,
                         width);
        }
    }
    free(room);
    return ok;
}

static bool find_by_iteration(const struct matrix *x, int64_t most, int64_t seed, struct principal *out,
                              struct error *error)
{
    const int64_t width = min64(most + SPARE_AXES, x->rows);
    /* A basis for all of the rows is exact at once. */
    const int passes = width == x->rows ? 1 : PASSES;
    struct matrix left = {0}, right = {0}, by_column = {0};
    struct progress progress;
    progress_start(&progress, "principal axes", passes);
    bool ok = memory_check(8.0 * (double)width * (double)(x->rows + x->columns), "the spectral code", ADVICE, error) &&
              basis_start(&left, x->rows, width, seed, error) &&
              matrix_dense(&right, x->columns, width, ELEMENT_F64, error) && ALLOCATE(out->eigenvalue, width, error) &&
              (!matrix_is_sparse(x) || matrix_transpose(x, &by_column, error));
    for (int pass = 1; ok && left.columns > 0 && pass <= passes; pass++) {
        /* The last pass gives the axes. Those before it only find a subspace, and need less care. */
        const bool is_last = pass == passes;
        const enum element precision = element_working_type(x->type);
        const bool is_conditioned =
            pass == 1 || (!is_last && out->eigenvalue[left.columns - 1] > FLAT_SPECTRUM * out->eigenvalue[0]);
        ok = (is_conditioned || basis_orthonormalise(&left, width, out->eigenvalue, error)) &&
             project_back(x, &by_column, out->mean, &left, is_last ? ELEMENT_F64 : precision, &right, error) &&
             basis_orthonormalise(&right, is_last ? most : width, out->eigenvalue, error);
        left.columns = right.columns;
        if (ok && !is_last && right.columns > 0)
            ok = project(x, out->mean, right.values, precision, &left, error);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
    out->count = right.columns;
    out->axis = right.values;
    matrix_free(&left);
    matrix_free(&by_column);
    return ok;
}

/* In multiplications at the speed of BLAS, beside which an eigensolver and a sparse product are slow. */
static bool covariance_is_cheaper(const struct matrix *x, int64_t most)
{
    const double n = (double)x->rows, d = (double)x->columns, width = (double)min64(most, x->rows);
    const double product = (double)matrix_entries(x) * width * (matrix_is_sparse(x) ? 10 : 1);
    return n * d * d / 2 + 8 * d * d * d < PASSES * (2 * product + 2 * d * width * width);
}

/* Rows that are all the same still differ from their computed mean in the last bits. */
static void drop_rounding(const struct matrix *x, struct principal *principal)
{
    double energy = 0;
    for (int64_t j = 0; j < x->columns; j++)
        energy += (double)x->rows * principal->mean[j] * principal->mean[j];
    if (principal->count > 0 && principal->eigenvalue[0] < 1e-22 * energy)
        principal->count = 0;
}

static bool find_on_all(const struct matrix *x, int64_t most, int64_t seed, struct principal *out, struct error *error)
{
    const bool is_direct = x->columns <= PRINCIPAL_NARROW || covariance_is_cheaper(x, most);
    return find_mean(x, out->mean, error) &&
           (is_direct ? find_by_covariance(x, most, out, error) : find_by_iteration(x, most, seed, out, error));
}

/* The axes of `count` random rows, with the mean of all and eigenvalues scaled up to all. */
static bool find_on_sample(const struct matrix *x, int64_t count, int64_t most, int64_t seed, struct principal *out,
                           struct error *error)
{
    struct random random = random_substream(seed, -1);
    struct matrix sample = {0};
    int64_t *rows;
    if (!ALLOCATE(rows, count, error))
        return false;
    random_sample(&random, x->rows, count, rows);
    verbose("fitting the axes to %" PRId64 " of %" PRId64 " rows", count, x->rows);
    const bool ok = matrix_take_rows(x, rows, count, &sample, error) && find_on_all(&sample, most, seed, out, error);
    matrix_free(&sample);
    free(rows);
    for (int64_t k = 0; ok && k < out->count; k++)
        out->eigenvalue[k] *= (double)x->rows / (double)count;
    return ok && find_mean(x, out->mean, error);
}

bool principal_find(const struct matrix *x, int64_t most, int64_t seed, struct principal *out, struct error *error)
{
    *out = (struct principal){.columns = x->columns};
    const int64_t sample = max64(x->columns > PRINCIPAL_NARROW ? LEAST_SAMPLE : LEAST_NARROW_SAMPLE,
                                 SAMPLE_PER_AXIS * min64(most, x->columns));
    const bool ok = ALLOCATE(out->mean, x->columns, error) &&
                    (x->rows > 2 * sample ? find_on_sample(x, sample, most, seed, out, error)
                                          : find_on_all(x, most, seed, out, error));
    if (ok)
        drop_rounding(x, out);
    else
        principal_free(out);
    return ok;
}

void principal_free(struct principal *principal)
{
    free(principal->mean);
    free(principal->eigenvalue);
    free(principal->axis);
    *principal = (struct principal){0};
}
