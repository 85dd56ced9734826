#include "laplacian/coarsen.h"

#include "base/memory.h"
#include "base/threads.h"
#include "laplacian/pieces.h"

#include <string.h>

enum { UNGROUPED = -2 };

/* An edge is strong at a node if it has this share of the weight of the node's heaviest. */
static const double STRONG = 0.5;

struct grouping {
    const struct graph *w;
    const uint8_t *apart;
    int gathered;
    int32_t *group;
    double *heaviest; /* of each node's edges */
    int32_t *closest; /* where that edge leads */
    int32_t count;
};

static void survey_node(struct grouping *g, int64_t i)
{
    const struct graph *w = g->w;
    double heaviest = 0;
    int32_t closest = 0;
    for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
        closest = w->weight[e] > heaviest ? w->neighbour[e] : closest;
        heaviest = w->weight[e] > heaviest ? w->weight[e] : heaviest;
    }
    g->heaviest[i] = heaviest;
    g->closest[i] = closest;
    g->group[i] = heaviest > 0 ? UNGROUPED : NO_GROUP;
}

/* Start a group from i and its heaviest ungrouped neighbours, if any edge to one is strong at both ends. */
static void gather(struct grouping *g, int64_t i)
{
    const struct graph *w = g->w;
    int64_t best[MOST_GATHERED + 1];
    int found = 0;
    for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
        int32_t j = w->neighbour[e];
        if (w->weight[e] <= STRONG * g->heaviest[i] || g->group[j] != UNGROUPED ||
            w->weight[e] <= STRONG * g->heaviest[j])
            continue;
        int place = found;
        for (; place > 0 && w->weight[best[place - 1]] < w->weight[e]; place--)
            best[place] = best[place - 1];
        best[place] = e;
        found += found < g->gathered;
    }
    for (int k = 0; k < found; k++)
        g->group[w->neighbour[best[k]]] = g->count;
    if (found)
        g->group[i] = g->count++;
}

static void join_closest(struct grouping *g, int64_t i)
{
    int32_t *theirs = &g->group[g->apart && g->apart[g->closest[i]] ? i : g->closest[i]];
    if (*theirs == UNGROUPED)
        *theirs = g->count++;
    g->group[i] = *theirs;
}

static void form_groups(struct grouping *g)
{
    int64_t n = g->w->nodes;
    FOR_PIECES (piece, n)
        for (struct span s = piece_span(piece, n); s.first < s.end; s.first++)
            survey_node(g, s.first);
    for (int64_t i = 0; g->apart && i < n; i++)
        if (g->apart[i])
            g->group[i] = g->count++;
    for (int64_t i = 0; i < n; i++)
        if (g->group[i] == UNGROUPED)
            gather(g, i);
    for (int64_t i = 0; i < n; i++)
        if (g->group[i] == UNGROUPED)
            join_closest(g, i);
}

static bool list_members(const struct grouping *g, struct coarsening *coarse, struct error *error)
{
    int64_t n = g->w->nodes;
    if (!ALLOCATE(coarse->first, g->count + 2, error) || !ALLOCATE(coarse->member, n, error))
        return false;
    for (int64_t i = 0; i < n; i++)
        if (g->group[i] != NO_GROUP)
            coarse->first[g->group[i] + 2]++;
    for (int64_t k = 0; k < g->count; k++)
        coarse->first[k + 2] += coarse->first[k + 1];
    for (int64_t i = 0; i < n; i++)
        if (g->group[i] != NO_GROUP)
            coarse->member[coarse->first[g->group[i] + 1]++] = (int32_t)i;
    return true;
}

/*
 * Sum the edges of group k's members into `total`, which is zero and has a place for each group and, at -1, one for
 * no group. Lists the groups met, k among them, and returns how many. It does not branch on the edges.
 */
static int64_t sum_edges(const struct grouping *g, const struct coarsening *coarse, int64_t k, double *total,
                         int32_t *met)
{
    const struct graph *w = g->w;
    int64_t count = 0;
    for (int64_t m = coarse->first[k]; m < coarse->first[k + 1]; m++) {
        int32_t i = coarse->member[m];
        graph_prefetch(w, coarse->member[min64(m + AHEAD, w->nodes - 1)]);
        __builtin_prefetch(w->start + coarse->member[min64(m + 2 * AHEAD, w->nodes - 1)]);
        const int32_t soon = coarse->member[min64(m + 2, w->nodes - 1)];
        for (int64_t e = w->start[soon]; e < w->start[soon + 1]; e++)
            __builtin_prefetch(g->group + w->neighbour[e]);
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
            int32_t other = g->group[w->neighbour[e]];
            met[count] = other;
            count += (total[other] == 0) & (w->weight[e] > 0);
            total[other] += w->weight[e];
        }
    }
    return count;
}

/* Write group k's edges from place `end` on. Returns the place after them. */
static int64_t merge_edges(const struct grouping *g, struct coarsening *coarse, int64_t k, int64_t end, double *total,
                           int32_t *met)
{
    int64_t count = sum_edges(g, coarse, k, total, met);
    for (int64_t m = 0; m < count; m++) {
        if (met[m] != k) {
            coarse->w.neighbour[end] = met[m];
            coarse->w.weight[end++] = total[met[m]];
        }
        total[met[m]] = 0;
    }
    return end;
}

/* Where each share of the groups may write: it has no more edges than its members have. */
static void reserve_shares(const struct graph *w, const struct coarsening *coarse, int64_t shares, int64_t *begin)
{
    for (int64_t s = 0; s < shares; s++) {
        begin[s + 1] = begin[s];
        for (int64_t m = coarse->first[s * coarse->w.nodes / shares];
             m < coarse->first[(s + 1) * coarse->w.nodes / shares]; m++)
            begin[s + 1] += graph_degree(w, coarse->member[m]);
    }
}

static void close_gaps(struct graph *w, int64_t shares, const int64_t *begin)
{
    for (int64_t s = 1; s < shares; s++) {
        int64_t first = s * w->nodes / shares, end = (s + 1) * w->nodes / shares;
        int64_t to = w->start[first], count = w->start[end] - begin[s];
        memmove(w->neighbour + to, w->neighbour + begin[s], (size_t)count * sizeof *w->neighbour);
        memmove(w->weight + to, w->weight + begin[s], (size_t)count * sizeof *w->weight);
        for (int64_t k = first; k < end; k++)
            w->start[k + 1] -= begin[s] - to;
    }
}

static bool join_groups(const struct grouping *g, struct coarsening *coarse, struct error *error)
{
    const struct graph *w = g->w;
    int64_t n = g->count, shares = max64(1, min64(threads_count(), n / PIECE));
    if (!graph_create(&coarse->w, n, w->start[w->nodes], error))
        return false;
    struct arena arena = {.error = error};
    int64_t *begin = ARENA_TAKE(&arena, int64_t, shares + 1);
    double *totals = ARENA_TAKE(&arena, double, shares *(n + 1));
    int32_t *met = ARENA_TAKE(&arena, int32_t, shares * (n + 2));
    if (arena.failed)
        return arena_free(&arena);

    reserve_shares(w, coarse, shares, begin);
#pragma omp parallel for if (shares > 1)
    for (int64_t s = 0; s < shares; s++)
        for (int64_t k = s * n / shares, end = begin[s]; k < (s + 1) * n / shares; k++)
            coarse->w.start[k + 1] = end = merge_edges(g, coarse, k, end, totals + s * (n + 1) + 1, met + s * (n + 2));
    close_gaps(&coarse->w, shares, begin);
    return arena_free(&arena);
}

bool coarsen(const struct graph *w, const uint8_t *apart, int gathered, struct coarsening *coarse, struct error *error)
{
    int64_t n = w->nodes;
    *coarse = (struct coarsening){0};
    if (!ALLOCATE(coarse->group, n, error))
        return false;
    struct arena arena = {.error = error};
    struct grouping g = {w, apart, gathered, .group = coarse->group};
    g.heaviest = ARENA_TAKE(&arena, double, n);
    g.closest = ARENA_TAKE(&arena, int32_t, n);
    if (!arena.failed)
        form_groups(&g);
    bool ok = !arena.failed && list_members(&g, coarse, error) && join_groups(&g, coarse, error);
    arena_free(&arena);
    return ok;
}

void coarsening_free(struct coarsening *coarse)
{
    free(coarse->first);
    free(coarse->member);
    free(coarse->group);
    graph_free(&coarse->w);
    *coarse = (struct coarsening){0};
}
