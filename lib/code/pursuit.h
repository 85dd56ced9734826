/* Basis pursuit: minimise |x|_1 subject to Gx = f (Cheng, Liu and Yang, equation 6). */
#ifndef SEEP_CODE_PURSUIT_H
#define SEEP_CODE_PURSUIT_H

#include "base/memory.h"

/* One thread's scratch space. */
struct pursuit;

/* For at most `count` atoms of `dims` numbers: under 8 count dims bytes, from the arena. */
struct pursuit *pursuit_new(struct arena *arena, int64_t count, int64_t dims);

/*
 * `vectors` holds the `count` atoms and then f, each `dims` numbers of about unit length, and is
 * overwritten.  Directions in which no atom reaches `noise` are ignored.  If f lies further than
 * that from the atoms' span, its projection takes its place and *projected is set.
 * Costs a pivoted QR factorisation and simplex_solve.  Returns false if rounding spoiled x.
 */
bool pursuit_solve(struct pursuit *work, double *vectors, int64_t count, int64_t dims, double noise, double *x,
                   bool *projected);

#endif
