/* Coordinate descent on the dual. It stalls short of the optimum, but near enough that most arcs are plain. */
#include "matching/relaxation.h"

#include "base/numbers.h"
#include "base/threads.h"

/* The vertices of one colour move together. They are rarely neighbours, and no price depends on the threads. */
enum { SWEEPS = 10, COLOURS = 13, WORTH_THREADS = 100000 };

static void replace_least(int64_t *heap, int64_t count, int64_t value)
{
    int64_t at = 0;
    for (int64_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= value)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = value;
}

void greatest_profits(const struct graph *g, int64_t v, int64_t scale, const int64_t *price, int64_t count,
                      int64_t *best)
{
    for (int64_t k = 0; k < count; k++)
        best[k] = INT64_MIN;
    for (int64_t arc = g->start[v]; arc < g->start[v + 1]; arc++) {
        int64_t profit = scale * (int64_t)g->weight[arc] - price[g->neighbour[arc]];
        if (profit > best[0])
            replace_least(best, count, profit);
    }
}

/* The price at which exactly b of v's edges pay, with the most room on either hand. */
static int64_t balancing_price(const struct relaxation *r, const struct graph *g, const int64_t *price, int64_t v,
                               int64_t *best)
{
    int64_t count = min64(r->b + 1, graph_degree(g, v));
    if (count < r->b)
        return price[v];
    greatest_profits(g, v, 1, price, count, best);
    int64_t first_out = best[0];
    if (count > r->b)
        replace_least(best, count, INT64_MAX);
    return max64(r->floor[v], (first_out + best[0]) / 2);
}

bool relaxation_restart(struct relaxation *r, const struct graph *g, struct error *error)
{
    struct arena arena = {.error = error};
    int64_t n = r->vertices, stride = min64(r->b, n) + SCRATCH_GAP;
    int64_t *price = ARENA_TAKE(&arena, int64_t, n), *moved = ARENA_TAKE(&arena, int64_t, n);
    int64_t *scratch = ARENA_TAKE(&arena, int64_t, stride * threads_count());
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t v = 0; v < n; v++)
        price[v] = relaxation_dual(r, v) / 2;
    for (int step = 0; step < SWEEPS * COLOURS; step++) {
#pragma omp parallel for if (graph_edges(g) > WORTH_THREADS)
        for (int64_t v = step % COLOURS; v < n; v += COLOURS)
            moved[v] = balancing_price(r, g, price, v, scratch + stride * thread_number());
        for (int64_t v = step % COLOURS; v < n; v += COLOURS)
            price[v] = moved[v];
    }
    for (int64_t v = 0; v < n; v++)
        relaxation_guess(r, v, price[v]);
    return arena_free(&arena);
}
