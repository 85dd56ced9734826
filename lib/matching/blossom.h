/*
 * Edmonds's blossom algorithm, run directly on b-matchings with each edge used at most once (Gabow, "Data structures
 * for weighted matching and extensions to b-matching and f-factors", 2018). This header is shared by its three files.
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
#ifndef SEEP_MATCHING_BLOSSOM_H
#define SEEP_MATCHING_BLOSSOM_H

#include "matching/odd_sets.h"
#include "matching/relaxation.h"
#include "matching/search_budget.h"

enum { NO_NODE = -1, INNER = -1, UNLABELLED = 0, OUTER = 1 };

/* An outermost node keeps its state in its leader, a vertex of its largest child, so nesting touches few vertices. */
struct vertex {
    int64_t y;
    int64_t lift; /* less the leader's shared_lift */
    int32_t leader;
    int32_t next; /* each node's vertices are a run of this list */
    int32_t lack; /* b less the degree */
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

/*
 * Turn the solved relaxation, whose floors are all `floor`, into the best b-matching of g, and its proof.
 * matched has an entry for each end of an edge. One search for each odd cycle of half edges.
 */
bool blossom_match(const struct relaxation *r, const struct graph *g, int64_t floor, bool *matched,
                   struct odd_sets *proof, struct error *error);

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
    return (is_ground(arc) ? m->vertices[node].lack > 0 : m->matched[arc]) ? -1 : 1;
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

/* blossom_nest.c. Every node that these are given must be unlabelled. */

/* Match an unmatched edge, or the reverse. Its slack stays the same. */
void blossom_flip(struct blossoms *m, int64_t arc);

/* A path passes through node by these two arcs, which are about to be flipped. */
void blossom_pass(struct blossoms *m, int32_t node, int64_t in, int64_t out);

/* Shrink the ring of siblings that starts at `child` to a new blossom. O(vertices outside the largest child). */
int32_t blossom_shrink(struct blossoms *m, int32_t child, int64_t base);

/* Make a blossom's children outermost, with their edges mended. They stay linked in a ring; returns the base child. */
int32_t blossom_open(struct blossoms *m, int32_t blossom);

/*
 * Fill m->walk with the alternating walk round an opened ring to its base child, for a path that comes into `child` by
 * an arc of the given kind. Returns the number of arcs.
 */
int64_t blossom_walk(struct blossoms *m, int32_t child, int kind, int32_t base_child);

/* blossom_search.c */

struct tree {
    struct blossoms *m;
    struct event_queue queue; /* an arc becoming tight, or ~blossom whose z reaches 0 */
    int64_t deadline;         /* when the outer vertex `lowest` reaches the floor */
    int32_t lowest;
    struct pace pace;
    int64_t scanned;
    bool is_done;
    int32_t *leaders, leader_count; /* of every node that has been labelled */
    bool *is_listed;
};

/*
 * Give root, which lacks exactly one edge, that edge, or else leave a vertex at the floor lacking it. If the search
 * is cut short, only duals and blossoms have changed.
 */
void blossom_search(struct tree *tree, int32_t root);

#endif
