#include "code/anderson.h"

#include "base/numbers.h"
#include "matrix/blas.h"

#include <cblas.h>
#include <lapacke.h>
#include <string.h>

#define RIDGE 1e-8
#define MOST_GROWTH 4 /* of a step's squared length; a mix that does worse is taken back */

struct anderson anderson_new(struct arena *arena, int64_t size)
{
    return (struct anderson){
        .size = size,
        .results = ARENA_TAKE(arena, double, size_product(size, ANDERSON_DEPTH)),
        .steps = ARENA_TAKE(arena, double, size_product(size, ANDERSON_DEPTH)),
    };
}

static void remember(struct anderson *a, const double *z, const double *step)
{
    int slot = a->count < ANDERSON_DEPTH ? a->count++ : (a->newest + 1) % ANDERSON_DEPTH;
    a->newest = slot;
    for (int64_t e = 0; e < a->size; e++) {
        a->steps[slot * a->size + e] = step[e];
        a->results[slot * a->size + e] = z[e] + step[e];
    }
#pragma omp parallel for
    for (int k = 0; k < a->count; k++)
        a->products[k][slot] = a->products[slot][k] = cblas_ddot((int)a->size, step, 1, a->steps + k * a->size, 1);
}

/* Weights that sum to 1 and give the shortest mix of the steps. */
static bool find_weights(const struct anderson *a, double *weight)
{
    double system[ANDERSON_DEPTH][ANDERSON_DEPTH];
    memcpy(system, a->products, sizeof system);
    for (int k = 0; k < a->count; k++) {
        system[k][k] *= 1 + RIDGE;
        weight[k] = 1;
    }
    if (LAPACKE_dposv(LAPACK_COL_MAJOR, 'L', a->count, 1, system[0], ANDERSON_DEPTH, weight, ANDERSON_DEPTH))
        return false;
    double total = 0;
    for (int k = 0; k < a->count; k++)
        total += weight[k];
    cblas_dscal(a->count, 1 / total, weight, 1);
    return true;
}

void anderson_advance(struct anderson *a, double *z, const double *step)
{
    int previous = a->newest;
    remember(a, z, step);
    bool is_worse = a->count > 2 && a->products[a->newest][a->newest] > MOST_GROWTH * a->products[previous][previous];
    double weight[ANDERSON_DEPTH];
    if (!is_worse && find_weights(a, weight)) {
        multiply_f64(1, a->size, a->count, 1, as_is(weight, a->count), as_is(a->results, a->size), 0, z, a->size);
    } else {
        memcpy(z, a->results + (is_worse ? previous : a->newest) * a->size, (size_t)a->size * sizeof *z);
        a->count = 0;
    }
}
