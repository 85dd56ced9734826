/* Sixteen columns side by side, so that following an edge costs one cache line and one vector operation for all. */
#ifndef SEEP_LAPLACIAN_LANES_H
#define SEEP_LAPLACIAN_LANES_H

#include "base/memory.h"
#include "base/numbers.h"
#include "base/vectorised.h"

#include <math.h>

enum { LANES = 16, PARTS = LANES * sizeof(float) / REGISTER_BYTES, WIDE_PARTS = 2 * PARTS };

/* Arrays of these two come from ARENA_TAKE_ALIGNED. */
struct lanes {
    union {
        float at[LANES];
        float_register part[PARTS];
    };
};

struct wide_lanes {
    union {
        double at[LANES];
        double_register part[WIDE_PARTS];
    };
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names the loop's variable
#define FOR_LANES(l) _Pragma("omp simd") for (int l = 0; l < LANES; l++)
#define FOR_PARTS(k, count) _Pragma("GCC unroll 8") for (int k = 0; k < (count); k++)
// NOLINTEND(bugprone-macro-parentheses)

/* A NaN is ignored here; it shows in the residual, which is summed. */
INLINED double larger_magnitude(double largest, double value)
{
    return fabs(value) > largest ? fabs(value) : largest;
}

INLINED void keep_larger(struct wide_lanes *largest, const struct wide_lanes *values)
{
    FOR_LANES (l)
        largest->at[l] = larger_magnitude(largest->at[l], values->at[l]);
}

/* Zeroed items that begin on a cache line. */
static inline void *arena_take_aligned(struct arena *arena, int64_t count, size_t item_size)
{
    char *bytes = arena_take(arena, count + 1, item_size);
    return arena->failed ? NULL : bytes + (-(uintptr_t)bytes % sizeof(struct lanes));
}

#define ARENA_TAKE_ALIGNED(arena, type, count) ((type *)arena_take_aligned(arena, count, sizeof(type)))

#endif
