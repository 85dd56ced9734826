/* Order statistics of columns: fences against outliers, and the quantile transform. Both are fitted on a sample. */
#ifndef SEEP_CODE_ROBUST_H
#define SEEP_CODE_ROBUST_H

#include "matrix/matrix.h"

/* A value under `below` is an outlier and becomes `least`; one over `above` becomes `most` (winsorising). */
struct fence {
    double below, least, most, above;
};

static inline double fence_apply(const struct fence *fence, double value)
{
    return value < fence->below ? fence->least : value > fence->above ? fence->most : value;
}

/*
 * A fence for each column, and one for all the columns together, which suits those that share a unit; either may be
 * NULL. Outliers are the few extreme values that a wide gap parts from the rest, as in Dixon's test, so a long tail and
 * the rare value of a 0/1 column are none. Zero is never one in a sparse matrix.
 */
bool fences_find(const struct matrix *x, struct fence *columns, struct fence *common, struct error *error);

/* Whether any value lies past a common fence. O(entries). */
bool fence_is_crossed(const struct fence *common, const struct matrix *x);

/* How many quantiles to keep of each column. */
int64_t quantile_count(const struct matrix *x);

/* Those of column j, evenly spaced from its least to its greatest, go to table + j stride. */
bool quantiles_find(const struct matrix *x, double *table, int64_t stride, struct error *error);

/* A value's rank among the quantiles, from 0 to 1: linear between them, and the middle rank for a tie. */
double quantile_rank(const double *quantiles, int64_t count, double value);

#endif
