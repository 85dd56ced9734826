/* Limited-memory BFGS (Nocedal, 1980), for a smooth function that is cheap to evaluate. */
#ifndef SEEP_POOL_MINIMISE_H
#define SEEP_POOL_MINIMISE_H

#include "base/error.h"

/* Returns the value at x, and fills in the gradient. */
typedef double objective(void *context, const double *x, double *gradient);

/* Move x downhill until a step gains less than `tolerance`. Fails only for want of memory. */
bool minimise(objective *f, void *context, double *x, int64_t count, double tolerance, struct error *error);

#endif
