#include "laplacian/hierarchy.h"

#include "laplacian/coarsen.h"

enum { UNNUMBERED = -1, PIECE_WORK = 2048, LEAST_SHARED_WORK = 24000 };

/* A numbering of the nodes of one level, both ways. */
struct numbering {
    int32_t *node, *place;
    int32_t count;
};

static void number_next(struct numbering *order, int32_t node)
{
    order->place[node] = order->count;
    order->node[order->count++] = node;
}

static void number_children(const struct coarsening *coarse, const int32_t *group_at, struct level *parents,
                            struct numbering *order)
{
    for (int64_t k = 0; k < parents->nodes; k++) {
        for (int64_t m = coarse->first[group_at[k]]; m < coarse->first[group_at[k] + 1]; m++)
            number_next(order, coarse->member[m]);
        parents->first_child[k + 1] = order->count;
    }
}

static void fill_node(const struct graph *w, const struct numbering *order, int64_t k, struct level *level)
{
    int32_t i = order->node[k];
    double degree = level->degree[k] = graph_strength(w, i), inverse = degree > 0 ? 1 / degree : 0;
    for (int64_t e = w->start[i], to = level->start[k]; e < w->start[i + 1]; e++, to++) {
        level->neighbour[to] = order->place[w->neighbour[e]];
        level->chance[to] = (float)(w->weight[e] * inverse);
    }
}

static bool fill_level(const struct graph *w, const struct numbering *order, struct level *level, struct arena *arena)
{
    int64_t n = level->nodes = order->count;
    level->start = ARENA_TAKE(arena, int64_t, n + 1);
    level->neighbour = ARENA_TAKE(arena, int32_t, w->start[w->nodes] + EDGES_AHEAD);
    level->chance = ARENA_TAKE(arena, float, w->start[w->nodes]);
    level->degree = ARENA_TAKE(arena, double, n);
    if (arena->failed)
        return false;
    for (int64_t k = 0; k < n; k++)
        level->start[k + 1] = level->start[k] + graph_degree(w, order->node[k]);
    FOR_PIECES (piece, n)
        for (struct span s = piece_span(piece, n); s.first < s.end; s.first++) {
            graph_prefetch(w, order->node[min64(s.first + AHEAD, n - 1)]);
            fill_node(w, order, s.first, level);
        }
    return true;
}

/* No level of a small graph is shared: such jobs tend to run many at once, with no core to spare. */
static bool cut_into_pieces(struct hierarchy *h, struct level *level)
{
    int64_t work = level_work(level);
    level->is_shared = is_worth_sharing(h->w->nodes) && work >= LEAST_SHARED_WORK;
    level->pieces = ceil_div(work, PIECE_WORK);
    level->piece_start = ARENA_TAKE(&h->arena, int32_t, level->pieces + 1);
    int32_t node = 0;
    for (int64_t piece = 1; level->piece_start && piece <= level->pieces; piece++) {
        while (node < level->nodes && level_work_before(level, node) < piece * PIECE_WORK)
            node++;
        level->piece_start[piece] = node;
    }
    return level->piece_start;
}

static int32_t *build_from(const struct graph *w, int depth, struct hierarchy *h);

/* Build the coarser levels, and number the nodes that have a parent in the order of their parents. */
static bool build_parents(const struct graph *w, int depth, struct hierarchy *h, struct numbering *order)
{
    struct coarsening coarse;
    bool ok = coarsen(w, NULL, MOST_GATHERED, &coarse, h->arena.error);
    if (ok && coarse.w.nodes > 0) {
        struct level *parents = &h->levels[depth + 1];
        const int32_t *group_at = build_from(&coarse.w, depth + 1, h);
        parents->first_child = ARENA_TAKE(&h->arena, int32_t, coarse.w.nodes + 1);
        ok = group_at && parents->first_child;
        if (ok)
            number_children(&coarse, group_at, parents, order);
    }
    coarsening_free(&coarse);
    return ok;
}

/* Returns the node of w at each place of its level, or NULL. */
static int32_t *build_from(const struct graph *w, int depth, struct hierarchy *h)
{
    int64_t n = w->nodes;
    struct numbering order = {ARENA_TAKE(&h->arena, int32_t, n), ARENA_TAKE(&h->arena, int32_t, n), 0};
    if (h->arena.failed)
        return NULL;
    for (int64_t i = 0; i < n; i++)
        order.place[i] = UNNUMBERED;
    h->depth = depth + 1;
    if (!build_parents(w, depth, h, &order))
        return NULL;
    for (int32_t i = 0; i < n; i++)
        if (order.place[i] == UNNUMBERED)
            number_next(&order, i);
    if (depth == 0)
        h->place = order.place;
    struct level *level = &h->levels[depth];
    return fill_level(w, &order, level, &h->arena) && cut_into_pieces(h, level) ? order.node : NULL;
}

bool hierarchy_build(const struct graph *w, struct hierarchy *h, struct error *error)
{
    *h = (struct hierarchy){.w = w, .arena.error = error};
    h->row = build_from(w, 0, h);
    return h->row;
}

void hierarchy_free(struct hierarchy *h)
{
    arena_free(&h->arena);
    *h = (struct hierarchy){0};
}
