/* Anderson's (1965) acceleration of an iteration z += step(z): go to the mix of recent results with the least step. */
#ifndef SEEP_CODE_ANDERSON_H
#define SEEP_CODE_ANDERSON_H

#include "base/memory.h"

enum { ANDERSON_DEPTH = 8 };

struct anderson {
    int64_t size;
    int count, newest;
    double *results, *steps; /* ANDERSON_DEPTH vectors each */
    double products[ANDERSON_DEPTH][ANDERSON_DEPTH];
};

/* For vectors of `size` numbers. */
struct anderson anderson_new(struct arena *arena, int64_t size);

/* Replace z, at which the plain iteration would take `step`, by the next point to try. O(size depth). */
void anderson_advance(struct anderson *a, double *z, const double *step);

#endif
