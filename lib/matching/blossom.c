/* From the rounded relaxation to the optimum and its proof. */
#include "matching/blossom.h"

#include "base/numbers.h"
#include "matching/blossom_nest.h"
#include "matching/blossom_search.h"

/* Neighbours ascend, so a vertex's arcs to lower vertices are met in order. cursor is scratch. */
static void pair_arcs(struct blossoms *m, int64_t *cursor)
{
    const struct graph *g = m->g;
    for (int64_t v = 0; v < g->nodes; v++)
        cursor[v] = g->start[v];
    for (int64_t arc = 0; arc < g->start[g->nodes]; arc++)
        m->reverse[arc] = cursor[g->neighbour[arc]]++;
}

static void start_from(struct blossoms *m, const struct relaxation *r)
{
    const struct graph *g = m->g;
    for (int32_t v = 0; v < g->nodes; v++) {
        m->vertices[v] = (struct vertex){.y = relaxation_dual(r, v), .leader = v, .top = v, .deficit = (int32_t)r->b};
        m->nodes[v] = (struct node){.first = v, .last = v, .size = 1, .leader = v};
        m->nodes[g->nodes + v].sibling = (int32_t)g->nodes + v + 1;
        for (int64_t arc = g->start[v]; arc < g->start[v + 1]; arc++) {
            m->offset[arc] = (m->matched[arc] ? 2 : -2) * (int64_t)g->weight[arc];
            m->vertices[v].deficit -= m->matched[arc];
        }
    }
    m->unused = (int32_t)g->nodes;
}

static int64_t total_deficit(const struct blossoms *m)
{
    int64_t total = 0;
    for (int32_t v = 0; v < m->g->nodes; v++)
        total += m->vertices[v].deficit;
    return total;
}

static int64_t lowest_dual(const struct blossoms *m)
{
    int64_t lowest = INT64_MAX;
    for (int32_t v = 0; v < m->g->nodes; v++)
        lowest = min64(lowest, dual_of(m, v));
    return lowest;
}

static bool is_unsettled(const struct blossoms *m, int32_t v)
{
    return m->vertices[v].deficit > 0 && dual_of(m, v) > m->floor;
}

static void search_all(struct alternating_tree *tree)
{
    struct blossoms *m = tree->m;
    for (bool is_solved = false; !is_solved; search_budget_next_pass(&tree->budget)) {
        /* Once no edge can be added the floor has done its work, and raising it shortens the last search. */
        if (total_deficit(m) == 1)
            m->floor = lowest_dual(m);
        is_solved = true;
        for (int32_t v = 0; v < m->g->nodes && !tree->queue.failed; v++)
            if (is_unsettled(m, v)) {
                blossom_search(tree, v);
                is_solved &= !is_unsettled(m, v);
            }
    }
}

static bool add_set(const struct blossoms *m, int32_t blossom, int32_t parent, struct odd_sets *proof,
                    struct error *error)
{
    if (!GROW(proof->sets, proof->capacity, proof->count + 1, error))
        return false;
    const struct node *node = &m->nodes[blossom];
    proof->sets[proof->count++] = (struct odd_set){
        .parent = parent,
        .base_inside = arc_tail(m, node->base),
        .base_outside = is_ground(node->base) ? -1 : m->g->neighbour[node->base],
        .z = node->z,
        .z_total = proof->sets[parent].z_total + node->z,
    };
    return true;
}

struct nested {
    int32_t node, set;
};

/* Open every blossom, which mends the edges inside, and keep those with z > 0 as the proof's sets. */
static bool open_all(struct blossoms *m, struct nested *stack, struct odd_sets *proof, struct error *error)
{
    int64_t depth = 0;
    for (int32_t v = 0; v < m->g->nodes; v++) {
        proof->dual[v] = dual_of(m, v);
        if (m->vertices[v].leader == v)
            stack[depth++] = (struct nested){m->vertices[v].top, 0};
    }
    while (depth > 0) {
        struct nested at = stack[--depth];
        if (!is_blossom(m, at.node)) {
            proof->innermost[at.node] = at.set;
            continue;
        }
        if (m->nodes[at.node].z > 0) {
            if (!add_set(m, at.node, at.set, proof, error))
                return false;
            at.set = (int32_t)proof->count - 1;
        }
        int32_t first = blossom_open(m, at.node), c = first;
        do {
            stack[depth++] = (struct nested){c, at.set};
            c = m->nodes[c].sibling;
        } while (c != first);
    }
    return true;
}

bool blossom_match(const struct relaxation *r, const struct graph *g, int64_t floor, bool *matched,
                   struct odd_sets *proof, struct error *error)
{
    int64_t n = g->nodes;
    struct arena arena = {.error = error};
    struct blossoms m = {
        .g = g,
        .vertices = ARENA_TAKE(&arena, struct vertex, n),
        .nodes = ARENA_TAKE(&arena, struct node, 2 * n),
        .reverse = ARENA_TAKE(&arena, int64_t, g->start[n]),
        .offset = ARENA_TAKE(&arena, int64_t, g->start[n]),
        .walk = ARENA_TAKE(&arena, int64_t, n),
        .matched = matched,
        .floor = 2 * floor,
    };
    struct alternating_tree tree = {
        .m = &m,
        .queue.error = error,
        .budget = search_budget_start(n),
        .leaders = ARENA_TAKE(&arena, int32_t, n),
        .is_listed = ARENA_TAKE(&arena, bool, n),
    };
    struct nested *stack = ARENA_TAKE(&arena, struct nested, n);
    *proof = (struct odd_sets){.vertices = n, .count = 1, .capacity = 1};
    bool ok = !arena.failed && ALLOCATE(proof->dual, n, error) && ALLOCATE(proof->innermost, n, error) &&
              ALLOCATE(proof->sets, 1, error) && relaxation_round(r, g, matched, error);
    if (ok) {
        pair_arcs(&m, m.walk);
        start_from(&m, r);
        search_all(&tree);
        proof->floor = lowest_dual(&m);
        ok = !tree.queue.failed && open_all(&m, stack, proof, error);
    }
    event_queue_free(&tree.queue);
    arena_free(&arena);
    return ok;
}
