/* Threads share a loop over nodes in fixed pieces, and sums are made piece by piece: their number changes no bit. */
#ifndef SEEP_LAPLACIAN_PIECES_H
#define SEEP_LAPLACIAN_PIECES_H

#include "base/numbers.h"

enum { PIECE = 512, FEWEST_SHARED_PIECES = 12 };

struct span {
    int64_t first, end;
};

static inline int64_t pieces_of(int64_t count)
{
    return ceil_div(count, PIECE);
}

/* Are there enough nodes to pay for waking the threads? */
static inline bool is_worth_sharing(int64_t count)
{
    return pieces_of(count) >= FEWEST_SHARED_PIECES;
}

static inline struct span piece_span(int64_t piece, int64_t count)
{
    return (struct span){piece * PIECE, min64(count, (piece + 1) * PIECE)};
}

#define PRAGMA(words) _Pragma(#words)

/* A parallel loop over the pieces of `count` nodes, if they are worth sharing. */
#define FOR_PIECES(piece, count)                                                                                       \
    PRAGMA(omp parallel for schedule(guided) if (is_worth_sharing(count)))                                             \
    for (int64_t piece = 0; (piece) < pieces_of(count); (piece)++)

#endif
