/* From directed lists to a symmetric graph, with no serial pass over the edges. */
#include "base/memory.h"
#include "knn/collector.h"
#include "knn/knn.h"

#include <string.h>

enum { SHORT_ROW = 96 };

/* Counting each edge's rank is quadratic, but vectorises and has no branch to mispredict. */
static void sort_few_edges(int32_t *neighbour, double *weight, int64_t count)
{
    int32_t old_neighbour[SHORT_ROW + 4];
    double old_weight[SHORT_ROW];
    memcpy(old_neighbour, neighbour, (size_t)count * sizeof *neighbour);
    memcpy(old_weight, weight, (size_t)count * sizeof *weight);
    for (int64_t e = count; e < count + 4; e++)
        old_neighbour[e] = INT32_MAX;
    for (int64_t e = 0; e < count; e++) {
        int32_t rank = 0;
        for (int64_t other = 0; other < ceil_div(count, 4) * 4; other++)
            rank += old_neighbour[other] < old_neighbour[e];
        neighbour[rank] = old_neighbour[e];
        weight[rank] = old_weight[e];
    }
}

/* Shell's sort, for hubs. */
static void sort_many_edges(int32_t *neighbour, double *weight, int64_t count)
{
    int64_t gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (int64_t e = gap; e < count; e++) {
            const int32_t moving = neighbour[e];
            const double its_weight = weight[e];
            int64_t at = e;
            for (; at >= gap && neighbour[at - gap] > moving; at -= gap) {
                neighbour[at] = neighbour[at - gap];
                weight[at] = weight[at - gap];
            }
            neighbour[at] = moving;
            weight[at] = its_weight;
        }
}

/* A choice that is not returned is also an edge of the chosen row, and place[] says which of its extra edges. */
static void count_edges(const struct neighbours *lists, bool mutual, int32_t *place, int32_t *extra, int64_t *degree)
{
    const int64_t k = lists->k, last = lists->rows * k - 1;
#pragma omp parallel for schedule(dynamic, 1024)
    for (int64_t i = 0; i < lists->rows; i++)
        for (int64_t e = i * k; e < (i + 1) * k; e++) {
            const int32_t j = lists->index[e], ahead = lists->index[min64(e + 16, last)];
            __builtin_prefetch(lists->index + ahead * k);
            __builtin_prefetch(lists->index + ahead * k + k - 1);
            __builtin_prefetch(extra + ahead);
            const bool is_returned = neighbours_has(lists, j, (int32_t)i);
            degree[i] += is_returned || !mutual;
            if (is_returned)
                place[e] = -1;
            else if (!mutual)
#pragma omp atomic capture
                place[e] = extra[j]++;
        }
}

static void fill_edges(const struct neighbours *lists, bool mutual, const int32_t *place, struct graph *g)
{
    const int64_t k = lists->k;
#pragma omp parallel
    {
#pragma omp for
        for (int64_t i = 0; i < lists->rows; i++)
            for (int64_t e = i * k, own = g->start[i]; e < (i + 1) * k; e++) {
                if (mutual && place[e] >= 0)
                    continue;
                g->neighbour[own] = lists->index[e];
                g->weight[own++] = lists->similarity[e];
                if (place[e] >= 0) {
                    const int64_t there = g->start[lists->index[e]] + k + place[e];
                    g->neighbour[there] = (int32_t)i;
                    g->weight[there] = lists->similarity[e];
                }
            }
#pragma omp for schedule(dynamic, 1024)
        for (int64_t i = 0; i < lists->rows; i++)
            (graph_degree(g, i) <= SHORT_ROW ? sort_few_edges : sort_many_edges)(
                g->neighbour + g->start[i], g->weight + g->start[i], graph_degree(g, i));
    }
}

bool neighbours_graph(const struct neighbours *lists, bool mutual, struct graph *out, struct error *error)
{
    struct arena arena = {.error = error};
    int32_t *place = ARENA_TAKE(&arena, int32_t, lists->rows * lists->k);
    int32_t *extra = ARENA_TAKE(&arena, int32_t, lists->rows);
    int64_t *degree = ARENA_TAKE(&arena, int64_t, lists->rows);
    int64_t ends = 0;
    if (!arena.failed)
        count_edges(lists, mutual, place, extra, degree);
    for (int64_t i = 0; !arena.failed && i < lists->rows; i++)
        ends += degree[i] + extra[i];
    const bool ok = !arena.failed && graph_create(out, lists->rows, ends, error);
    for (int64_t i = 0; ok && i < lists->rows; i++)
        out->start[i + 1] = out->start[i] + degree[i] + extra[i];
    if (ok)
        fill_edges(lists, mutual, place, out);
    arena_free(&arena);
    return ok;
}
