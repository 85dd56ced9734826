/* Which known labels look wrong: those that the other labels contradict. */
#ifndef SEEP_ADVISE_AUDIT_H
#define SEEP_ADVISE_AUDIT_H

#include "advise/advice.h"
#include "matrix/graph.h"
#include "matrix/matrix.h"

/*
 * Every labelled row, most doubtful first, with the chance that its label is wrong. A label is judged by what a pool
 * said when it was left out, or else through the graph. `w` or `left_out` may be NULL.
 */
bool audit_labels(const struct graph *w, const struct matrix *left_out, const struct labels *y, struct advice *out,
                  struct error *error);

#endif
