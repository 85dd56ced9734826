/* Rows as classifiers take them: float32, about the sample's mean, with a mean squared length of 1. */
#ifndef SEEP_CLASSIFY_CENTRING_H
#define SEEP_CLASSIFY_CENTRING_H

#include "classify/classifier.h"

/* The numbers are the count of columns, a factor and the columns' means; without the means if it stays sparse. */
bool centring_fit(const struct matrix *sample, bool stays_sparse, struct parameters *centring, struct error *error);

/* Rows first .. first + count of x, which may have any layout and type. */
bool centring_apply(struct parameters centring, const struct matrix *x, int64_t first, int64_t count,
                    struct matrix *out, struct error *error);

#endif
