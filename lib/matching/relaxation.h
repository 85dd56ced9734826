/*
 * The linear relaxation of b-matching, solved as a transport problem on the bipartite double cover: each vertex has a
 * left and a right copy, and an edge is chosen left to right, right to left, both (x = 1) or neither (x = 0).
 *
 * Weights are whole numbers. Each copy has a price, and the solution is optimal because
 *   - a chosen arc weighs at least the prices of its ends, and any other at most;
 *   - a copy with fewer than b partners is priced at its floor.
 * A floor far below every weight therefore asks for the most edges first.
 */
#ifndef SEEP_MATCHING_RELAXATION_H
#define SEEP_MATCHING_RELAXATION_H

#include "matching/event_queue.h"
#include "matrix/graph.h"

/* Numbers left between two threads' scratch, so that they share no cache line. */
enum { SCRATCH_GAP = 16 };

struct copy {
    int64_t price;
    int64_t distance; /* from the root of the current search */
    int32_t partners;
    int32_t partner_of; /* a mark: the last scanned copy that has this one as a partner */
    int32_t reached_from, reached_by;
};

struct partner {
    int64_t weight;
    int32_t vertex;
};

struct side {
    struct copy *copies;
    struct partner *partners;
};

struct relaxation {
    int64_t vertices, b;
    struct side sides[2];
    int64_t *first_partner; /* where each vertex's partners begin, on either side */
    int64_t *floor;
    int64_t *reached, reached_count;
    struct event_queue queue;
    struct arena arena;
};

/* For g, or for any graph that adds edges to vertices of degree b or more. Prices start at 0. */
bool relaxation_create(struct relaxation *r, const struct graph *g, int64_t b, int64_t floor, struct error *error);
void relaxation_free(struct relaxation *r);

/* Price both copies of v, ahead of relaxation_restart. */
void relaxation_guess(struct relaxation *r, int64_t v, int64_t price);

/* Forget the partners and improve the prices by a few sweeps, which makes the searches of a solve short. */
bool relaxation_restart(struct relaxation *r, const struct graph *g, struct error *error);

/*
 * The `count` greatest of scale * weight - price[neighbour] over v's edges, as a heap in best with the least on top.
 * count is at least 1 and at most the degree.
 */
void greatest_profits(const struct graph *g, int64_t v, int64_t scale, const int64_t *price, int64_t count,
                      int64_t *best);

/* Continue to the optimum, after a restart, new edges or lower floors. One shortest path for each missing partner. */
bool relaxation_solve(struct relaxation *r, const struct graph *g);

/*
 * Round to a b-matching: matched has an entry for each end of an edge. Only edges whose weight equals their prices
 * change, and a vertex that is above its floor loses at most one.
 */
bool relaxation_round(const struct relaxation *r, const struct graph *g, bool *matched, struct error *error);

/* Twice the vertex's dual value in the relaxation of the graph itself. */
static inline int64_t relaxation_dual(const struct relaxation *r, int64_t v)
{
    return r->sides[0].copies[v].price + r->sides[1].copies[v].price;
}

static inline bool relaxation_is_short(const struct relaxation *r, int64_t v)
{
    return r->sides[0].copies[v].partners < r->b || r->sides[1].copies[v].partners < r->b;
}

#endif
