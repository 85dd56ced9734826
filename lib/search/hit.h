/* A pair that passed a filter: its bound and base row, packed to order as one integer. */
#ifndef SEEP_SEARCH_HIT_H
#define SEEP_SEARCH_HIT_H

#include <stdint.h>
#include <string.h>

static inline uint64_t hit_make(float bound, int64_t position)
{
    uint32_t bits;
    memcpy(&bits, &bound, sizeof bits);
    bits ^= (0U - (bits >> 31)) | 0x80000000U;
    return (uint64_t)bits << 32 | (uint32_t)position;
}

static inline float hit_bound(uint64_t hit)
{
    uint32_t bits = (uint32_t)(hit >> 32);
    bits ^= ((bits >> 31) - 1U) | 0x80000000U;
    float bound;
    memcpy(&bound, &bits, sizeof bound);
    return bound;
}

static inline int32_t hit_position(uint64_t hit)
{
    return (int32_t)(hit & INT32_MAX);
}

#endif
