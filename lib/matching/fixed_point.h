/* Real weights as whole numbers, as fine as 64-bit duals allow: 50 bits for a small matching, 36 for 500,000 edges. */
#ifndef SEEP_MATCHING_FIXED_POINT_H
#define SEEP_MATCHING_FIXED_POINT_H

#include <math.h>
#include <stdint.h>

struct fixed_point {
    int exponent;  /* the unit is 2 to this power */
    int64_t floor; /* with duals as low as this, one more edge outweighs any choice among the others */
};

/* For weights of at most `largest` in size, and matchings of at most `edges` edges. */
static inline struct fixed_point fixed_point_for(double largest, int64_t edges)
{
    enum { FLOOR_BITS = 55, MOST_BITS = 50 }; /* a slack may sum some dozens of floors */
    int largest_bits, edge_bits;
    frexp(largest, &largest_bits);
    frexp((double)(edges + 1), &edge_bits);
    int bits = FLOOR_BITS - edge_bits < MOST_BITS ? FLOOR_BITS - edge_bits : MOST_BITS;
    return (struct fixed_point){largest_bits - bits, -((edges + 1) << bits)};
}

static inline int64_t fixed_point_round(struct fixed_point scale, double weight)
{
    return llrint(ldexp(weight, -scale.exponent));
}

#endif
