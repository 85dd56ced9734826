/* Kernel ridge regression on one batch of the labels, with a rough kernel or a smooth one. */
#include "base/threads.h"
#include "classify/classifier.h"
#include "classify/dual_ridge.h"
#include "classify/softmax.h"
#include "matrix/blas.h"

enum { BLOCK_ROWS = 128 };

/* exp(-rate r) or exp(-rate r^2) at a distance r, where two rows are typically sqrt(2) apart. */
struct kernel {
    bool is_gaussian;
    float rate;
    double penalty;
};

/* The first follows the nearest labels. The second is so wide that it is nearly a polynomial of low degree. */
static const struct kernel LAPLACIAN = {false, 1, 0.03}, GAUSSIAN = {true, 0.15F, 0.003};

struct expansion {
    struct kernel kernel;
    int64_t count, columns, width;
    float *basis, *squares; /* count rows, and their squared lengths */
    float *a, *b;
};

static float squared_length(const float *row, int64_t columns)
{
    float sum = 0;
    for (int64_t j = 0; j < columns; j++)
        sum += row[j] * row[j];
    return sum;
}

VECTORISED static void products_to_kernel(const struct expansion *e, float square, float *restrict row)
{
    const float rate = e->kernel.rate, *squares = e->squares;
    const int64_t count = e->count;
    if (e->kernel.is_gaussian) {
#pragma omp simd
        for (int64_t j = 0; j < count; j++)
            row[j] = exp_negative(rate * (square + squares[j] - 2 * row[j]));
        return;
    }
    /* The root would magnify the rounding of a distance near 0, so the kernel's tip is rounded off. */
    const float tip = 1e-3F;
#pragma omp simd
    for (int64_t j = 0; j < count; j++)
        row[j] = exp_negative(rate * sqrtf(fabsf(square + squares[j] - 2 * row[j]) + tip));
}

static void kernel_rows(const struct expansion *e, const float *x, int64_t rows, float *kernel)
{
    const int64_t d = e->columns;
    multiply_f32(rows, e->count, d, 1, as_is(x, d), transposed(e->basis, d), 0, kernel, e->count);
    for (int64_t i = 0; i < rows; i++)
        products_to_kernel(e, squared_length(x + i * d, d), kernel + i * e->count);
}

static bool evaluate(const struct expansion *e, const struct matrix *x, float *scores, struct error *error)
{
    float *blocks;
    if (!ALLOCATE(blocks, BLOCK_ROWS * e->count * threads_count(), error))
        return false;
#pragma omp parallel for schedule(dynamic) if (x->rows > BLOCK_ROWS)
    for (int64_t first = 0; first < x->rows; first += BLOCK_ROWS) {
        const int64_t rows = min64(BLOCK_ROWS, x->rows - first);
        float *kernel = blocks + BLOCK_ROWS * e->count * thread_number(), *out = scores + first * e->width;
        kernel_rows(e, (const float *)x->values + first * e->columns, rows, kernel);
        for (int64_t i = 0; i < rows; i++)
            memcpy(out + i * e->width, e->b, (size_t)e->width * sizeof *out);
        multiply_f32(rows, e->width, e->count, 1, as_is(kernel, e->count), as_is(e->a, e->width), 1, out, e->width);
    }
    free(blocks);
    return true;
}

static void take_arrays(struct expansion *e, struct arena *arena)
{
    e->basis = ARENA_TAKE(arena, float, size_product(e->count, e->columns));
    e->squares = ARENA_TAKE(arena, float, e->count);
    e->a = ARENA_TAKE(arena, float, size_product(e->count, e->width));
    e->b = ARENA_TAKE(arena, float, e->width);
}

/* The intercepts, and then each row of the basis followed by its weights. */
static bool keep(const struct expansion *e, int64_t classes, struct parameters *kept, struct error *error)
{
    if (!parameters_create(kept, classes + e->count * (e->columns + classes), error))
        return false;
    double *to = kept->at;
    for (int64_t k = 0; k < classes; k++)
        *to++ = e->b[k];
    for (int64_t i = 0; i < e->count; i++) {
        for (int64_t j = 0; j < e->columns; j++)
            *to++ = e->basis[i * e->columns + j];
        for (int64_t k = 0; k < classes; k++)
            *to++ = e->a[i * e->width + k];
    }
    return true;
}

static bool train(struct kernel kernel, const struct matrix *x, const struct training *t, float *scores,
                  struct parameters *kept, struct error *error)
{
    const struct batching batching = batching_for(t);
    struct expansion e = {kernel, batching.size, x->columns, .width = training_width(t)};
    struct arena arena = {.error = error};
    int64_t *rows = ARENA_TAKE(&arena, int64_t, e.count);
    float *gram = ARENA_TAKE(&arena, float, size_product(e.count, e.count));
    take_arrays(&e, &arena);
    if (arena.failed)
        return arena_free(&arena);
    batch_rows(t, batching, 0, rows);
    for (int64_t i = 0; i < e.count; i++) {
        matrix_rows_f32(x, rows[i], 1, e.basis + i * e.columns);
        e.squares[i] = squared_length(e.basis + i * e.columns, e.columns);
    }
    kernel_rows(&e, e.basis, e.count, gram);
    const bool ok = dual_ridge_solve(t, rows, e.count, gram, kernel.penalty, e.a, e.b, error) &&
                    evaluate(&e, x, scores, error) && keep(&e, t->classes, kept, error);
    return arena_free(&arena) && ok;
}

static bool predict(struct kernel kernel, struct parameters kept, const struct matrix *x, int64_t classes,
                    float *scores, struct error *error)
{
    if (kept.count <= classes || (kept.count - classes) % (x->columns + classes) != 0)
        return FAIL_MODEL(error);
    struct expansion e = {kernel, (kept.count - classes) / (x->columns + classes), x->columns, .width = classes};
    struct arena arena = {.error = error};
    take_arrays(&e, &arena);
    if (arena.failed)
        return arena_free(&arena);
    const double *from = kept.at;
    for (int64_t k = 0; k < classes; k++)
        e.b[k] = (float)*from++;
    for (int64_t i = 0; i < e.count; i++) {
        for (int64_t j = 0; j < e.columns; j++)
            e.basis[i * e.columns + j] = (float)*from++;
        for (int64_t k = 0; k < classes; k++)
            e.a[i * classes + k] = (float)*from++;
        e.squares[i] = squared_length(e.basis + i * e.columns, e.columns);
    }
    const bool ok = evaluate(&e, x, scores, error);
    return arena_free(&arena) && ok;
}

static bool train_laplacian(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                            struct error *error)
{
    return train(LAPLACIAN, x, t, scores, kept, error);
}

static bool train_gaussian(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                           struct error *error)
{
    return train(GAUSSIAN, x, t, scores, kept, error);
}

static bool predict_laplacian(struct parameters kept, const struct matrix *x, int64_t classes, float *scores,
                              struct error *error)
{
    return predict(LAPLACIAN, kept, x, classes, scores, error);
}

static bool predict_gaussian(struct parameters kept, const struct matrix *x, int64_t classes, float *scores,
                             struct error *error)
{
    return predict(GAUSSIAN, kept, x, classes, scores, error);
}

const struct classifier laplacian_ridge_classifier = {"laplacian-ridge", "a kernel model", .train = train_laplacian,
                                                      .predict = predict_laplacian};
const struct classifier gaussian_ridge_classifier = {"gaussian-ridge", "a kernel model", .train = train_gaussian,
                                                     .predict = predict_gaussian};
