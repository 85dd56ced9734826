/* The few most profitable edges offered to a row. The order of the offers does not matter. */
#ifndef SEEP_MATCHING_BEST_OFFERS_H
#define SEEP_MATCHING_BEST_OFFERS_H

#include <stdbool.h>
#include <stdint.h>

struct pick {
    int64_t profit, weight;
    uint32_t lot; /* breaks ties; the same from both ends */
    int32_t row;
};

/* A heap with the worst pick on top. */
struct picks {
    struct pick *heap;
    int64_t count;
};

static inline bool pick_is_worse(struct pick a, struct pick b)
{
    return a.profit != b.profit ? a.profit < b.profit : a.lot != b.lot ? a.lot < b.lot : a.row < b.row;
}

static inline void picks_offer(struct picks *picks, int64_t most, struct pick pick)
{
    struct pick *heap = picks->heap;
    int64_t at = 0;
    if (picks->count < most) {
        for (at = picks->count++; at > 0 && pick_is_worse(pick, heap[(at - 1) / 2]); at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
    } else if (pick_is_worse(heap[0], pick)) {
        for (int64_t child = 1; child < most; child = 2 * at + 1) {
            child += child + 1 < most && pick_is_worse(heap[child + 1], heap[child]);
            if (pick_is_worse(pick, heap[child]))
                break;
            heap[at] = heap[child];
            at = child;
        }
    } else {
        return;
    }
    heap[at] = pick;
}

#endif
