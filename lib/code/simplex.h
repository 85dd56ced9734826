/* A linear programme: minimise |x|_1 + |e|_1 subject to Gx + e = f. */
#ifndef SEEP_CODE_SIMPLEX_H
#define SEEP_CODE_SIMPLEX_H

#include "base/memory.h"

/* One thread's scratch space. */
struct simplex;

/* For at most `count` atoms of `dims` numbers: about 8 count dims bytes, from the arena. */
struct simplex *simplex_new(struct arena *arena, int64_t count, int64_t dims);

/*
 * The atoms, G's columns, lie `stride` apart.  Writes an optimal vertex: x's `count` entries and
 * then e's `dims`.  f should be of about unit length.  A pivot costs 2 count dims operations,
 * nearly all in matrix products, and there are typically one to three for each nonzero of x.
 * Returns false if rounding spoiled the answer.
 */
bool simplex_solve(struct simplex *work, const double *atoms, int64_t stride, int64_t count, int64_t dims,
                   const double *f, double *solution);

#endif
