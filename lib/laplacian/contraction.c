#include "laplacian/contraction.h"

#include "laplacian/coarsen.h"
#include "laplacian/lanes.h"
#include "laplacian/pieces.h"

#include <string.h>

/* Groups have at least two rows, so a graph under this many times the size wanted is nearer to it as it is. */
static const double LEAST_SHRINKAGE = 1.5;

bool is_worth_contracting(int64_t rows, int64_t nodes)
{
    return (double)rows >= LEAST_SHRINKAGE * (double)nodes;
}

/* Carry each row's node, and which nodes are kept apart, one level down. */
static bool follow_groups(const struct coarsening *coarse, int64_t rows, int32_t *node, uint8_t *apart,
                          struct error *error)
{
    uint8_t *is_apart;
    if (!ALLOCATE(is_apart, coarse->w.nodes, error))
        return false;
    for (int64_t k = 0; k < coarse->w.nodes; k++)
        is_apart[k] = apart[coarse->member[coarse->first[k]]];
    memcpy(apart, is_apart, (size_t)coarse->w.nodes);
    free(is_apart);
    for (int64_t i = 0; i < rows; i++)
        node[i] = node[i] == NO_GROUP ? NO_GROUP : coarse->group[node[i]];
    return true;
}

/* A coarsening's edges are in no order, and its two sums for an edge may round apart. */
static bool put_in_order(const struct graph *w, struct graph *out, struct error *error)
{
    struct edge_list list = {0};
    bool ok = true;
    for (int64_t i = 0; i < w->nodes; i++)
        for (int64_t e = w->start[i]; ok && e < w->start[i + 1]; e++)
            ok = w->neighbour[e] < i || edge_list_add(&list, i, w->neighbour[e], w->weight[e], error);
    ok = ok && graph_from_edges(w->nodes + 1, list.edges, list.count, MERGE_SUM, out, error);
    free(list.edges);
    return ok;
}

static bool measure_nodes(struct contraction *c, struct error *error)
{
    if (!ALLOCATE(c->rows, c->w.nodes, error) || !ALLOCATE(c->volume, c->w.nodes, error))
        return false;
    for (int64_t i = 0; i < c->whole->nodes; i++) {
        c->node[i] = c->node[i] == NO_GROUP ? (int32_t)c->w.nodes - 1 : c->node[i];
        c->rows[c->node[i]]++;
        c->volume[c->node[i]] += graph_strength(c->whole, i);
    }
    return true;
}

bool contract(const struct graph *whole, const uint8_t *apart, int64_t nodes, struct contraction *c,
              struct error *error)
{
    *c = (struct contraction){.whole = whole};
    struct coarsening level = {0};
    const struct graph *w = whole;
    uint8_t *is_apart = NULL;
    bool ok = ALLOCATE(c->node, whole->nodes, error) && ALLOCATE(is_apart, whole->nodes, error);
    for (int32_t i = 0; ok && i < whole->nodes; i++) {
        c->node[i] = i;
        is_apart[i] = apart[i];
    }
    for (bool is_shrinking = true; ok && is_shrinking && is_worth_contracting(w->nodes, nodes);) {
        struct coarsening next;
        const int gathered = (int)max64(1, min64(MOST_GATHERED, w->nodes / nodes));
        ok = coarsen(w, is_apart, gathered, &next, error) &&
             follow_groups(&next, whole->nodes, c->node, is_apart, error);
        is_shrinking = is_worth_contracting(w->nodes, next.w.nodes);
        coarsening_free(&level);
        level = next;
        w = &level.w;
    }
    ok = ok && put_in_order(w, &c->w, error) && measure_nodes(c, error);
    coarsening_free(&level);
    free(is_apart);
    return ok;
}

void contraction_free(struct contraction *c)
{
    graph_free(&c->w);
    free(c->node);
    free(c->rows);
    free(c->volume);
    *c = (struct contraction){0};
}

VECTORISED static void add_to_row(const struct contraction *c, const float *values, int64_t width, int64_t row,
                                  float *restrict out)
{
    const struct graph *w = c->whole;
    const double degree = graph_strength(w, row);
    for (int64_t e = w->start[row]; degree > 0 && e < w->start[row + 1];) {
        const int64_t node = c->node[w->neighbour[e]];
        __builtin_prefetch(&c->node[w->neighbour[min64(e + 4 * AHEAD, w->start[w->nodes] - 1)]]);
        const float share = (float)(w->weight[e++] / degree);
#pragma omp simd
        for (int64_t k = 0; k < width; k++)
            out[k] += share * values[node * width + k];
    }
}

void contraction_add_to_rows(const struct contraction *c, const float *values, int64_t width, int64_t first,
                             int64_t count, float *out)
{
#pragma omp parallel for schedule(dynamic, 64)
    for (int64_t i = 0; i < count; i++)
        add_to_row(c, values, width, first + i, out + i * width);
}
