/*
 * The usual preparation of gene expression: equal depth for each cell, log(1 + x), the most
 * variable genes, and unit variance for each. Nothing is centred, so zeros stay zeros.
 */
#ifndef SEEP_SINGLECELL_EXPRESSION_H
#define SEEP_SINGLECELL_EXPRESSION_H

#include "matrix/fit.h"
#include "matrix/matrix.h"

#define EXPRESSION_STEP "expression"

/* How far the values have come already. The codes are written in `fit`, so they never change. */
enum expression_values { VALUES_AUTO, VALUES_COUNTS, VALUES_LOGGED, VALUES_SCALED };

struct expression_options {
    enum expression_values values;
    int64_t genes; /* to keep */
};

static inline struct expression_options expression_defaults(void)
{
    return (struct expression_options){.genes = 2000};
}

/* Choose the genes and their scales, as a new step of fit. Two passes over x, and memory for a few rows. */
bool expression_fit(const struct matrix *x, const struct expression_options *how, struct fit *fit, struct error *error);

/* Put rows first .. first + count of the fitted x through that step. The result is float32, in the layout of x. */
bool expression_apply(const struct fit_step *step, const struct matrix *x, int64_t first, int64_t count,
                      struct matrix *out, struct error *error);

/* Replace new rows by their result. The step may have come from a stream. Fails on values of another kind. */
bool expression_replay(const struct fit_step *step, struct matrix *x, struct error *error);

#endif
