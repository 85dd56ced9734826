/* The few most profitable edges offered to a row. The order of the offers does not matter. */
#ifndef SEEP_MATCHING_BEST_OFFERS_H
#define SEEP_MATCHING_BEST_OFFERS_H

#include <stdbool.h>
#include <stdint.h>

struct offer {
    int64_t profit, weight;
    uint32_t tie_break; /* breaks ties; the same from both ends */
    int32_t row;
};

/* A heap with the worst offer on top. */
struct best_offers {
    struct offer *heap;
    int64_t count;
};

static inline bool offer_is_worse(struct offer a, struct offer b)
{
    return a.profit != b.profit         ? a.profit < b.profit
           : a.tie_break != b.tie_break ? a.tie_break < b.tie_break
                                        : a.row < b.row;
}

static inline void best_offers_add(struct best_offers *offers, int64_t most, struct offer offer)
{
    struct offer *heap = offers->heap;
    int64_t at = 0;
    if (offers->count < most) {
        for (at = offers->count++; at > 0 && offer_is_worse(offer, heap[(at - 1) / 2]); at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
    } else if (offer_is_worse(heap[0], offer)) {
        for (int64_t child = 1; child < most; child = 2 * at + 1) {
            child += child + 1 < most && offer_is_worse(heap[child + 1], heap[child]);
            if (offer_is_worse(offer, heap[child]))
                break;
            heap[at] = heap[child];
            at = child;
        }
    } else {
        return;
    }
    heap[at] = offer;
}

#endif
