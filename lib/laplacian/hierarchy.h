/* A graph and its ever coarser versions, laid out for quick random walks. Threads may share it. */
#ifndef SEEP_LAPLACIAN_HIERARCHY_H
#define SEEP_LAPLACIAN_HIERARCHY_H

#include "laplacian/lanes.h"
#include "laplacian/laplacian.h"
#include "laplacian/pieces.h"

/*
 * Each node's weights are divided by its degree, so single precision holds them whatever their range.
 * The children of a node are consecutive, which keeps neighbours close in memory; nodes without a parent come last.
 */
struct level {
    int64_t nodes;
    int64_t *start;
    int32_t *neighbour; /* with EDGES_AHEAD zeros after the last, for prefetching */
    float *chance;      /* of a step along each edge */
    double *degree;
    int32_t *first_child; /* in the level before, for each node and one more; NULL in the first level */
    /* Runs of nodes with equal work, for threads to share. Their number changes no bit of a sum made piece by piece. */
    int64_t pieces;
    int32_t *piece_start;
    bool is_shared; /* its work pays for waking the threads */
};

enum { MOST_LEVELS = 32, EDGES_AHEAD = 64 };

struct hierarchy {
    const struct graph *w; /* borrowed */
    const double *volume;  /* of each of its nodes, if they are groups of rows; else NULL */
    int depth;
    struct level levels[MOST_LEVELS];
    int32_t *row, *place; /* the graph's number for each node of the first level, and the reverse */
    struct arena arena;
};

/* O(nodes + edges) for the graphs that data gives. The hierarchy can be freed after a failure too. */
bool hierarchy_build(const struct graph *w, struct hierarchy *h, struct error *error);
void hierarchy_free(struct hierarchy *h);

/* The graph_strength of one of the graph's rows, without summing it again. */
static inline double hierarchy_degree(const struct hierarchy *h, int64_t row)
{
    return h->levels[0].degree[h->place[row]];
}

/* How many nodes of a level have a parent. */
static inline int64_t hierarchy_children(const struct hierarchy *h, int depth)
{
    return depth + 1 < h->depth ? h->levels[depth + 1].first_child[h->levels[depth + 1].nodes] : 0;
}

/* What a pass over a level costs up to a node, in edges. */
static inline int64_t level_work_before(const struct level *level, int64_t node)
{
    return level->start[node] + 4 * node;
}

static inline int64_t level_work(const struct level *level)
{
    return level_work_before(level, level->nodes);
}

static inline struct span level_piece(const struct level *level, int64_t piece)
{
    return (struct span){level->piece_start[piece], level->piece_start[piece + 1]};
}

/* A call for each piece. It is made thousands of times, and OpenMP takes microseconds even to choose one thread. */
#define CALL_FOR_PIECES(piece, count, is_shared, call)                                                                 \
    do {                                                                                                               \
        if (is_shared) {                                                                                               \
            PRAGMA(omp parallel for schedule(guided))                                                                  \
            for (int64_t piece = 0; (piece) < (count); (piece)++)                                                      \
                (call);                                                                                                \
        } else {                                                                                                       \
            for (int64_t piece = 0; (piece) < (count); (piece)++)                                                      \
                (call);                                                                                                \
        }                                                                                                              \
    } while (0)
#define CALL_FOR_LEVEL(piece, level, call) CALL_FOR_PIECES(piece, (level)->pieces, (level)->is_shared, call)

/* Row i of the Laplacian times x, over the degree. It sums differences, so a smooth x loses no digits. */
INLINED struct lanes level_outflow(const struct level *level, const struct lanes *x, int64_t i)
{
    struct lanes sum;
    FOR_PARTS (k, PARTS)
        sum.part[k] = (float_register){0};
    for (int64_t e = level->start[i]; e < level->start[i + 1]; e++) {
        __builtin_prefetch(&x[level->neighbour[e + EDGES_AHEAD]]);
        FOR_PARTS (k, PARTS)
            sum.part[k] += level->chance[e] * (x[i].part[k] - x[level->neighbour[e]].part[k]);
    }
    return sum;
}

#endif
