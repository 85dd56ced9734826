/* Rescaling of features. Each kind is fitted as one step of `fit`, and applied from that step. */
#ifndef SEEP_CODE_SCALING_H
#define SEEP_CODE_SCALING_H

#include "matrix/fit.h"
#include "matrix/matrix.h"
#include "table/column_step.h"

/*
 * What to do, in this order. At most one of log, tf_idf and sqrt, one of robust and rank, and one of centre,
 * standardise and range.
 */
struct scaling {
    bool clip;    /* outliers among all the values to the nearest ordinary value */
    double times; /* a factor for every value; 0 for none */
    bool log;     /* log(1 + x) */
    bool tf_idf;  /* log(1 + x) log(rows / rows in which the column is not zero) */
    bool sqrt;    /* of the size, keeping the sign */
    bool robust;  /* outliers in each column to its nearest ordinary value; then standardise, unless told otherwise */
    bool rank;    /* each value to its quantile in its column */
    bool centre;  /* each column to mean 0 */
    bool standardise; /* and to deviation 1; a constant column becomes 0 */
    bool range;       /* each column to [0, 1]; a constant column becomes 0 */
    bool unit;        /* each row to length 1; a zero row stays zero */
    /* With robust or rank, each of these weighs as a column or a few. They are ignored unless they cover the columns.
     */
    struct source_blocks blocks;
};

/* Whether a row's result depends on that row alone, so that blocks of rows can be scaled apart. */
bool scaling_is_row_wise(const struct scaling *how);

/*
 * Scale x into out, in x's working type, and append the steps to fit unless it is NULL. O(entries).
 * A sparse matrix stays sparse unless a column has to be shifted. Logarithms fail on a negative number.
 */
bool scale_features(const struct matrix *x, const struct scaling *how, struct matrix *out, struct fit *fit,
                    struct error *error);

/* The same on a matrix of the caller's, which it replaces. Messages number the rows from first_row + 1. */
bool scale_in_place(struct matrix *x, int64_t first_row, const struct scaling *how, struct fit *fit,
                    struct error *error);

/* Whether step is one of these; and, if so, replay it on new rows, which it replaces. */
bool scaling_owns_step(const struct fit_step *step);
bool scaling_replay(const struct fit_step *step, struct matrix *x, struct error *error);

/* The first half of `robust` alone, recorded nowhere. */
bool pull_in_outliers(struct matrix *x, struct error *error);

bool row_is_zero(const struct matrix *x, int64_t i);
int64_t count_zero_rows(const struct matrix *x);

/* Tell the user of so many rows, if any, that could not be given unit length. */
void notice_zero_rows(int64_t count);

#endif
