#include "classify/linear_model.h"

#include "base/memory.h"
#include "laplacian/lanes.h"
#include "matrix/blas.h"

#include <string.h>

static bool allocate_weights(struct linear_model *model, struct error *error)
{
    return ALLOCATE(model->weights, size_product(model->used, model->width), error) &&
           ALLOCATE(model->intercept, model->width, error);
}

bool linear_model_create(struct linear_model *model, const struct matrix *x, int64_t rows, int64_t width,
                         struct error *error)
{
    const bool is_sparse = matrix_is_sparse(x);
    *model = (struct linear_model){.used = is_sparse ? 0 : x->columns, .width = width};
    if (is_sparse && !ALLOCATE(model->slot, x->columns, error))
        return false;
    for (int64_t e = 0; is_sparse && e < x->start[rows]; e++)
        if (!model->slot[x->column[e]])
            model->slot[x->column[e]] = (int32_t)++model->used;
    return allocate_weights(model, error);
}

void linear_model_free(struct linear_model *model)
{
    free(model->slot);
    free(model->weights);
    free(model->intercept);
    *model = (struct linear_model){0};
}

VECTORISED static void add_sparse_row(const struct linear_model *model, const struct matrix *x, int64_t i,
                                      float *restrict scores)
{
    for (int64_t e = x->start[i]; e < x->start[i + 1]; e++) {
        const int64_t slot = model->slot[x->column[e]];
        if (!slot)
            continue;
        const float *weights = model->weights + (slot - 1) * model->width, value = ((const float *)x->values)[e];
        for (int64_t k = 0; k < model->width; k++)
            scores[k] += value * weights[k];
    }
}

void linear_model_apply(const struct linear_model *model, const struct matrix *x, float *scores)
{
#pragma omp parallel for schedule(dynamic, 256) if (model->slot && x->rows > 1024)
    for (int64_t i = 0; i < x->rows; i++) {
        memcpy(scores + i * model->width, model->intercept, (size_t)model->width * sizeof *scores);
        if (model->slot)
            add_sparse_row(model, x, i, scores + i * model->width);
    }
    if (!model->slot)
        multiply_f32(x->rows, model->width, x->columns, 1, as_is(x->values, x->columns),
                     as_is(model->weights, model->width), 1, scores, model->width);
}

bool linear_model_keep(const struct linear_model *model, int64_t columns, int64_t classes, struct parameters *kept,
                       struct error *error)
{
    if (!parameters_create(kept, classes + model->used * (1 + classes), error))
        return false;
    double *to = kept->at;
    for (int64_t k = 0; k < classes; k++)
        *to++ = model->intercept[k];
    for (int64_t j = 0; j < columns; j++) {
        const int64_t row = model->slot ? model->slot[j] - 1 : j;
        if (row < 0)
            continue;
        *to++ = (double)j;
        for (int64_t k = 0; k < classes; k++)
            *to++ = model->weights[row * model->width + k];
    }
    return true;
}

bool linear_model_predict(struct parameters kept, const struct matrix *x, int64_t classes, float *scores,
                          struct error *error)
{
    if (kept.count < classes || (kept.count - classes) % (1 + classes) != 0)
        return FAIL_MODEL(error);
    const int64_t listed = (kept.count - classes) / (1 + classes);
    struct linear_model model = {.used = matrix_is_sparse(x) ? listed : x->columns, .width = classes};
    bool ok = (!matrix_is_sparse(x) || ALLOCATE(model.slot, x->columns, error)) && allocate_weights(&model, error);
    for (int64_t k = 0; ok && k < classes; k++)
        model.intercept[k] = (float)kept.at[k];
    for (int64_t n = 0; ok && n < listed; n++) {
        const double *from = kept.at + classes + n * (1 + classes);
        ok = is_whole_between(from[0], 0, x->columns - 1) || FAIL_MODEL(error);
        if (ok && model.slot)
            model.slot[(int64_t)from[0]] = (int32_t)n + 1;
        for (int64_t k = 0; ok && k < classes; k++)
            model.weights[(model.slot ? n : (int64_t)from[0]) * classes + k] = (float)from[1 + k];
    }
    if (ok)
        linear_model_apply(&model, x, scores);
    linear_model_free(&model);
    return ok;
}
