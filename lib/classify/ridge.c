/* Linear ridge regression. With many labels it is the mean of the batches' models (Zhang, Duchi and Wainwright, 2013).
 */
#include "base/memory.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "classify/dual_ridge.h"
#include "classify/linear_model.h"
#include "matrix/blas.h"

/* Beside rows of length 1: the noise in a label is taken to be of the order of its signal. */
static const double PENALTY = 0.5;

/* `spread` is zeroed scratch: a row of the model's used columns for each thread. */
static void sparse_products(const struct matrix *x, const struct linear_model *model, float *spread, float *kernel)
{
    const float *value = x->values;
#pragma omp parallel for schedule(dynamic, 8) if (x->rows > 128)
    for (int64_t i = 0; i < x->rows; i++) {
        float *row = spread + thread_number() * (model->used + 1);
        for (int64_t e = x->start[i]; e < x->start[i + 1]; e++)
            row[model->slot[x->column[e]]] = value[e];
        for (int64_t j = i; j < x->rows; j++) {
            float sum = 0;
            for (int64_t e = x->start[j]; e < x->start[j + 1]; e++)
                sum += value[e] * row[model->slot[x->column[e]]];
            kernel[i * x->rows + j] = kernel[j * x->rows + i] = sum;
        }
        for (int64_t e = x->start[i]; e < x->start[i + 1]; e++)
            row[model->slot[x->column[e]]] = 0;
    }
}

/* W += share X'A */
static void add_weights(const struct matrix *x, const float *a, float share, struct linear_model *model)
{
    const int64_t width = model->width;
    if (!model->slot)
        multiply_f32(x->columns, width, x->rows, share, transposed(x->values, x->columns), as_is(a, width), 1,
                     model->weights, width);
    for (int64_t i = 0; model->slot && i < x->rows; i++)
        for (int64_t e = x->start[i]; e < x->start[i + 1]; e++) {
            float *to = model->weights + (model->slot[x->column[e]] - 1) * width;
            const float value = share * ((const float *)x->values)[e];
            for (int64_t k = 0; k < width; k++)
                to[k] += value * a[i * width + k];
        }
}

static bool add_batch(const struct matrix *x, const struct training *t, struct batching batching, int64_t batch,
                      struct linear_model *model, struct error *error)
{
    const int64_t m = batching.size, d = x->columns;
    const float share = 1 / (float)batching.batches;
    struct matrix known = {0};
    struct arena arena = {.error = error};
    int64_t *rows = ARENA_TAKE(&arena, int64_t, m);
    float *kernel = ARENA_TAKE(&arena, float, size_product(m, m));
    float *a = ARENA_TAKE(&arena, float, size_product(m, model->width)), *b = ARENA_TAKE(&arena, float, model->width);
    float *spread = ARENA_TAKE(&arena, float, model->slot ? (model->used + 1) * threads_count() : 0);
    if (arena.failed)
        return arena_free(&arena);
    batch_rows(t, batching, batch, rows);
    bool ok = matrix_take_rows(x, rows, m, &known, error);
    if (ok && model->slot)
        sparse_products(&known, model, spread, kernel);
    else if (ok)
        multiply_f32(m, m, d, 1, as_is(known.values, d), transposed(known.values, d), 0, kernel, m);
    ok = ok && dual_ridge_solve(t, rows, m, kernel, PENALTY, a, b, error);
    if (ok)
        add_weights(&known, a, share, model);
    for (int64_t k = 0; ok && k < model->width; k++)
        model->intercept[k] += share * b[k];
    matrix_free(&known);
    return arena_free(&arena) && ok;
}

static bool train(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                  struct error *error)
{
    const struct batching batching = batching_for(t);
    struct linear_model model;
    bool ok = linear_model_create(&model, x, t->known, training_width(t), error);
    for (int64_t batch = 0; ok && batch < batching.batches; batch++)
        ok = add_batch(x, t, batching, batch, &model, error);
    if (ok)
        linear_model_apply(&model, x, scores);
    ok = ok && linear_model_keep(&model, x->columns, t->classes, kept, error);
    linear_model_free(&model);
    return ok;
}

const struct classifier ridge_classifier = {"ridge", "a linear model", .takes_sparse = true, .train = train,
                                            .predict = linear_model_predict};
