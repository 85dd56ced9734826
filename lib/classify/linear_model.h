/* Scores that are linear in a row: x W + b. W has rows only for the columns that matter, so sparse data may be wide. */
#ifndef SEEP_CLASSIFY_LINEAR_MODEL_H
#define SEEP_CLASSIFY_LINEAR_MODEL_H

#include "classify/classifier.h"

struct linear_model {
    int64_t used, width; /* the rows and columns of W */
    int32_t *slot;       /* for each column of sparse rows, its row of W plus 1, or 0; NULL if W has them all */
    float *weights, *intercept;
};

/* A zero model for the columns in which the first `rows` rows of x have entries. It can be freed after a failure. */
bool linear_model_create(struct linear_model *model, const struct matrix *x, int64_t rows, int64_t width,
                         struct error *error);
void linear_model_free(struct linear_model *model);

/* Fill x->rows x width scores. */
void linear_model_apply(const struct linear_model *model, const struct matrix *x, float *scores);

/* Keep the first `classes` outputs: their intercepts, and then for each row of W its column and its weights. */
bool linear_model_keep(const struct linear_model *model, int64_t columns, int64_t classes, struct parameters *kept,
                       struct error *error);

/* The `predict` of a classifier that keeps its model so. */
bool linear_model_predict(struct parameters kept, const struct matrix *x, int64_t classes, float *scores,
                          struct error *error);

#endif
