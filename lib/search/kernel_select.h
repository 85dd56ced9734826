/* Quickselect on hits. Each kernel_*.c includes this file once. */
#include "search/kernel_loops.h"

/* Put the hits up to the pivot before the others, and count them. A branch would be mispredicted half the time. */
KERNEL_INLINE int64_t partition_one_by_one(uint64_t *hit, int64_t count, uint64_t pivot)
{
    int64_t low = 0;
    for (int64_t i = 0; i < count; i++) {
        const uint64_t value = hit[i];
        hit[i] = hit[low];
        hit[low] = value;
        low += value <= pivot;
    }
    return low;
}

KERNEL_INLINE void bring_least_forward(uint64_t *hit, int64_t count)
{
    uint64_t least = UINT64_MAX;
#pragma omp simd reduction(min : least)
    for (int64_t i = 0; i < count; i++)
        least = hit[i] < least ? hit[i] : least;
    const uint64_t displaced = hit[0];
#pragma omp simd
    for (int64_t i = 0; i < count; i++)
        hit[i] = hit[i] == least ? displaced : hit[i];
    hit[0] = least;
}

/* The second least of a few spaced hits is, as a rule, a little above the wanted rank. It is never the greatest. */
KERNEL_INLINE uint64_t choose_pivot(const uint64_t *hit, int64_t count, int64_t wanted)
{
    uint64_t least = UINT64_MAX, second = UINT64_MAX;
    const int64_t step = wanted <= (count - 1) / 2 ? wanted : (count - 1) / 2;
    for (int64_t i = 0; i < count; i += step) {
        const uint64_t loser = hit[i] < least ? least : hit[i];
        least = hit[i] < least ? hit[i] : least;
        second = loser < second ? loser : second;
    }
    return second;
}

KERNEL_INLINE void select_by(int64_t partition(uint64_t *, int64_t, uint64_t), uint64_t *hit, int64_t count,
                             int64_t wanted)
{
    while (wanted > 1 && wanted < count) {
        const int64_t low = partition(hit, count, choose_pivot(hit, count, wanted));
        if (low >= wanted) {
            count = low;
        } else {
            hit += low;
            count -= low;
            wanted -= low;
        }
    }
    if (wanted == 1 && count > 1)
        bring_least_forward(hit, count);
}
