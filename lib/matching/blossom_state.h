/*
 * Edmonds's blossom algorithm, run directly on b-matchings with each edge used at most once (Gabow, "Data structures
 * for weighted matching and extensions to b-matching and f-factors", 2018). These are its data.
 *
 * A *node* is a vertex or a blossom: a closed alternating walk of smaller nodes, shrunk to one. An *arc* is an edge
 * seen from one end. At a node each arc has a *kind*, and a path alternates by passing through the node on two arcs of
 * opposite kinds. At a vertex the matched arcs are of kind -1; at a blossom only its *base* arc is.
 *
 * A vertex that lacks an edge is thought of as matched to the ground, by the arc ~vertex. That arc's slack is the
 * height of the vertex's dual above the floor.
 *
 * An arc's slack, never negative, is  sign * (y[u] + y[v]) - lift(u) - lift(v) + offset,  where sign is -1 if it is
 * matched and lift sums z over the blossoms around a vertex. During a search, the duals of a node labelled +1 (outer)
 * or -1 (inner) move so that each of its arcs loses slack at the rate label * kind. They are stored as they would have
 * been at time 0, so that the passing of time costs nothing.
 */
#ifndef SEEP_MATCHING_BLOSSOM_STATE_H
#define SEEP_MATCHING_BLOSSOM_STATE_H

#include "matrix/graph.h"

enum { NO_NODE = -1, INNER = -1, UNLABELLED = 0, OUTER = 1 };

/* An outermost node keeps its state in its leader, a vertex of its largest child, so nesting touches few vertices. */
struct vertex {
    int64_t y;
    int64_t lift; /* less the leader's shared_lift */
    int32_t leader;
    int32_t next;    /* each node's vertices are a run of this list */
    int32_t deficit; /* b less the degree */
    int32_t label, top;
    int64_t shared_lift;
};

struct node {
    int32_t first, last, size, leader;
    int32_t child;             /* the one at the base */
    int32_t sibling;           /* the next around the parent's walk */
    int64_t forward, backward; /* the arcs to the siblings on either hand */
    int64_t entry;             /* the arc to the parent in the search tree */
    int64_t z, base;
    int64_t settled_base; /* the base that the edges inside agree with: they are mended only when it is opened */
    int64_t visit;
};

/* Nodes below g->nodes are the vertices. Weights are doubled, which keeps every dual whole. */
struct blossoms {
    const struct graph *g;
    struct vertex *vertices;
    struct node *nodes;
    int64_t *reverse, *offset;
    bool *matched;
    int64_t floor;
    int32_t unused; /* blossoms to hand out, linked by sibling */
    int64_t visits;
    int64_t *walk; /* scratch: the arcs of a walk inside a blossom */
};

static inline bool is_ground(int64_t arc)
{
    return arc < 0;
}

static inline bool is_blossom(const struct blossoms *m, int32_t node)
{
    return node >= m->g->nodes;
}

static inline int32_t arc_tail(const struct blossoms *m, int64_t arc)
{
    return is_ground(arc) ? (int32_t)~arc : m->g->neighbour[m->reverse[arc]];
}

static inline struct vertex *leader_of(const struct blossoms *m, int32_t v)
{
    return &m->vertices[m->vertices[v].leader];
}

/* The outermost node that an arc leaves, and the one that it enters. */
static inline int32_t tail_node(const struct blossoms *m, int64_t arc)
{
    return leader_of(m, arc_tail(m, arc))->top;
}

static inline int32_t head_node(const struct blossoms *m, int64_t arc)
{
    return leader_of(m, m->g->neighbour[arc])->top;
}

static inline int arc_kind(const struct blossoms *m, int32_t node, int64_t arc)
{
    if (is_blossom(m, node))
        return arc == m->nodes[node].base ? -1 : 1;
    return (is_ground(arc) ? m->vertices[node].deficit > 0 : m->matched[arc]) ? -1 : 1;
}

static inline int64_t lift_of(const struct blossoms *m, int32_t v)
{
    return m->vertices[v].lift + leader_of(m, v)->shared_lift;
}

/* The dual that the linear programme gives the vertex; it may not pass below the floor. */
static inline int64_t dual_of(const struct blossoms *m, int32_t v)
{
    return m->vertices[v].y - lift_of(m, v);
}

#endif
