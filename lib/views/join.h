/* Several views of the same rows, side by side in one matrix (early fusion). */
#ifndef SEEP_VIEWS_JOIN_H
#define SEEP_VIEWS_JOIN_H

#include "matrix/fit.h"
#include "matrix/matrix.h"
#include "stream/bundle.h"

/*
 * Scale view v, whose record is names[v], so that the variances of its columns add up to weights[v], and add the step
 * to fit. The result is sparse if any view is, and float64 if any is. O(entries + columns).
 */
bool join_views(const struct names *names, const struct matrix *const *views, const double *weights, struct matrix *out,
                struct fit *fit, struct error *error);

bool join_replay(const struct fit_step *step, const struct bundle *records, struct matrix *out, struct error *error);

#endif
