#include "matrix/graph.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/threads.h"

#include <math.h>
#include <string.h>

bool graph_create(struct graph *g, int64_t nodes, int64_t ends, struct error *error)
{
    *g = (struct graph){.nodes = nodes};
    if (ALLOCATE(g->start, nodes + 1, error) && ALLOCATE(g->neighbour, ends, error) && ALLOCATE(g->weight, ends, error))
        return true;
    graph_free(g);
    return false;
}

bool graph_copy(const struct graph *g, struct graph *out, struct error *error)
{
    int64_t ends = g->start[g->nodes];
    if (!graph_create(out, g->nodes, ends, error))
        return false;
    memcpy(out->start, g->start, (size_t)(g->nodes + 1) * sizeof *g->start);
    memcpy(out->neighbour, g->neighbour, (size_t)ends * sizeof *g->neighbour);
    memcpy(out->weight, g->weight, (size_t)ends * sizeof *g->weight);
    return true;
}

void graph_free(struct graph *g)
{
    free(g->start);
    free(g->neighbour);
    free(g->weight);
    *g = (struct graph){0};
}

int64_t graph_find(const struct graph *g, int64_t i, int64_t j)
{
    int32_t wanted = (int32_t)j;
    const int32_t *found =
        bsearch(&wanted, g->neighbour + g->start[i], (size_t)graph_degree(g, i), sizeof wanted, compare_int32s);
    return found ? found - g->neighbour : -1;
}

bool graph_take_nodes(const struct graph *g, const int64_t *nodes, int64_t count, struct graph *out,
                      struct error *error)
{
    int32_t *number_from_1;
    if (!ALLOCATE(number_from_1, g->nodes, error))
        return false;
    int64_t most_ends = 0;
    for (int64_t i = 0; i < count; i++) {
        number_from_1[nodes[i]] = (int32_t)i + 1;
        most_ends += graph_degree(g, nodes[i]);
    }
    bool ok = graph_create(out, count, most_ends, error);
    for (int64_t i = 0, to = 0; ok && i < count; out->start[++i] = to)
        for (int64_t e = g->start[nodes[i]]; e < g->start[nodes[i] + 1]; e++)
            if (number_from_1[g->neighbour[e]]) {
                out->neighbour[to] = number_from_1[g->neighbour[e]] - 1;
                out->weight[to++] = g->weight[e];
            }
    free(number_from_1);
    return ok;
}

bool graph_create_mirrored(const struct graph *upper, struct graph *whole, struct error *error)
{
    const int64_t nodes = upper->nodes, edges = upper->start[nodes];
    if (!graph_create(whole, nodes, 2 * edges, error))
        return false;
    for (int64_t e = 0; e < edges; e++)
        whole->start[upper->neighbour[e] + 1]++;
    for (int64_t i = 0; i < nodes; i++)
        whole->start[i + 1] += whole->start[i] + graph_degree(upper, i);
    return true;
}

/* Complete the nodes first..end. The writes are scattered, so they are queued while their places are fetched. */
static void mirror_nodes(const struct graph *upper, int64_t first, int64_t end, int64_t *next,
                         const struct graph *whole)
{
    enum { QUEUED = 64 };
    struct {
        int64_t place;
        int32_t from;
        double weight;
    } queue[QUEUED];
    int64_t count = 0;
    for (int64_t i = first; i < end; i++) {
        next[i] = whole->start[i];
        memcpy(whole->neighbour + whole->start[i + 1] - graph_degree(upper, i), upper->neighbour + upper->start[i],
               (size_t)graph_degree(upper, i) * sizeof *whole->neighbour);
    }
    for (int32_t i = 0; i < end; i++) {
        const double *weight = graph_upper_weights(upper, whole, i);
        for (int64_t e = upper->start[i]; e < upper->start[i + 1] && upper->neighbour[e] < end; e++) {
            if (upper->neighbour[e] < first)
                continue;
            const int64_t slot = count++ % QUEUED, place = next[upper->neighbour[e]]++;
            if (count > QUEUED) {
                whole->neighbour[queue[slot].place] = queue[slot].from;
                whole->weight[queue[slot].place] = queue[slot].weight;
            }
            __builtin_prefetch(whole->neighbour + place, 1);
            __builtin_prefetch(whole->weight + place, 1);
            queue[slot].place = place;
            queue[slot].from = i;
            queue[slot].weight = weight[e - upper->start[i]];
        }
    }
    for (int64_t slot = 0; slot < min64(count, QUEUED); slot++) {
        whole->neighbour[queue[slot].place] = queue[slot].from;
        whole->weight[queue[slot].place] = queue[slot].weight;
    }
}

bool graph_mirror(const struct graph *upper, struct graph *whole, struct error *error)
{
    const int64_t nodes = upper->nodes, parts = upper->start[nodes] > 100000 ? threads_count() : 1;
    int64_t *next;
    if (!ALLOCATE(next, nodes, error))
        return false;
        /* Later nodes have more lower neighbours, in proportion if the order is random. */
#pragma omp parallel for if (parts > 1)
    for (int64_t part = 0; part < parts; part++)
        mirror_nodes(upper, (int64_t)((double)nodes * sqrt((double)part / (double)parts)),
                     (int64_t)((double)nodes * sqrt((double)(part + 1) / (double)parts)), next, whole);
    free(next);
    return true;
}

bool edge_list_add(struct edge_list *list, int64_t from, int64_t to, double weight, struct error *error)
{
    if (!GROW(list->edges, list->capacity, list->count + 1, error))
        return false;
    list->edges[list->count++] = (struct edge){(int32_t)from, (int32_t)to, weight};
    return true;
}

/* Gather the edges by their lower end: node i's are gathered[start[i] .. start[i + 1]), with `to` the higher. */
static void gather_edges(int64_t nodes, const struct edge *edges, int64_t count, int64_t *start, struct edge *gathered)
{
    for (int64_t e = 0; e < count; e++)
        start[min64(edges[e].from, edges[e].to)] += edges[e].from != edges[e].to;
    for (int64_t i = 0; i < nodes; i++)
        start[i + 1] += start[i];
    for (int64_t e = 0; e < count; e++) {
        int32_t low = (int32_t)min64(edges[e].from, edges[e].to), high = (int32_t)max64(edges[e].from, edges[e].to);
        if (low != high)
            gathered[--start[low]] = (struct edge){low, high, edges[e].weight};
    }
}

/* Weights break ties, so that repeats are summed in one order. */
static inline int compare_edges(const void *first, const void *second)
{
    const struct edge *a = first, *b = second;
    return a->to != b->to ? compare_int32s(&a->to, &b->to) : compare_doubles(&a->weight, &b->weight);
}

static void sort_edges(struct edge *edges, int64_t count)
{
    if (count > 48) {
        qsort(edges, (size_t)count, sizeof *edges, compare_edges);
        return;
    }
    for (int64_t i = 1; i < count; i++) {
        struct edge moving = edges[i];
        int64_t j = i;
        for (; j > 0 && compare_edges(&moving, &edges[j - 1]) < 0; j--)
            edges[j] = edges[j - 1];
        edges[j] = moving;
    }
}

static void merge_repeats(const int64_t *start, const struct edge *sorted, enum merge merge, struct graph *upper)
{
    for (int64_t i = 0, to = 0; i < upper->nodes; upper->start[++i] = to)
        for (int64_t e = start[i]; e < start[i + 1]; e++) {
            double weight = merge == MERGE_HALF_SUM ? sorted[e].weight / 2 : sorted[e].weight;
            if (e == start[i] || sorted[e].to != sorted[e - 1].to) {
                if (merge == MERGE_MUTUAL && (e + 1 == start[i + 1] || sorted[e + 1].to != sorted[e].to))
                    continue;
                upper->neighbour[to] = sorted[e].to;
                upper->weight[to++] = weight;
            } else {
                upper->weight[to - 1] =
                    merge == MERGE_SUM || merge == MERGE_HALF_SUM ? upper->weight[to - 1] + weight : weight;
            }
        }
}

bool graph_from_edges(int64_t nodes, const struct edge *edges, int64_t count, enum merge merge, struct graph *out,
                      struct error *error)
{
    struct arena arena = {.error = error};
    int64_t *start = ARENA_TAKE(&arena, int64_t, nodes + 1);
    struct edge *gathered = ARENA_TAKE(&arena, struct edge, count);
    struct graph upper = {0};
    bool ok = !arena.failed && graph_create(&upper, nodes, count, error);
    if (ok) {
        gather_edges(nodes, edges, count, start, gathered);
#pragma omp parallel for schedule(dynamic, 1024) if (count > 100000)
        for (int64_t i = 0; i < nodes; i++)
            sort_edges(gathered + start[i], start[i + 1] - start[i]);
        merge_repeats(start, gathered, merge, &upper);
    }
    arena_free(&arena);
    ok = ok && graph_create_mirrored(&upper, out, error);
    for (int64_t i = 0; ok && i < nodes; i++)
        memcpy(graph_upper_weights(&upper, out, i), upper.weight + upper.start[i],
               (size_t)graph_degree(&upper, i) * sizeof *upper.weight);
    ok = ok && graph_mirror(&upper, out, error);
    graph_free(&upper);
    return ok;
}
