/*
 * Two rows that are each other's best are a pair that the greedy order takes (Preis, 1999). Following best partners
 * finds such pairs with at most three scans of a row for each, and no sorting.
 */
#include "matching/greedy_matching.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* The rows that still have room, ascending. */
struct open_rows {
    int32_t *rows;
    int64_t count;
};

static int32_t best_partner(const double *weight, struct open_rows open)
{
    int32_t best = -1;
    double most = -INFINITY;
    for (int64_t k = 0; k < open.count; k++)
        if (__builtin_expect(weight[open.rows[k]] > most, 0)) {
            best = open.rows[k];
            most = weight[best];
        }
    return best;
}

static void close_row(struct open_rows *open, int32_t row)
{
    int32_t *at = bsearch(&row, open->rows, open->count--, sizeof row, compare_int32s);
    memmove(at, at + 1, (open->rows + open->count - at) * sizeof row);
}

static void add_partner(struct partner_lists *lists, struct open_rows *open, int32_t row, int32_t partner)
{
    lists->partner[row * lists->b + lists->degree[row]] = partner;
    if (++lists->degree[row] == lists->b)
        close_row(open, row);
}

/* Each row of the chain is the best partner of the one before it. */
static void follow_chains(int64_t n, double *weight, struct partner_lists *lists, struct open_rows open, int32_t *chain)
{
    for (int64_t length = 0; open.count > 0;) {
        if (length == 0)
            chain[length++] = open.rows[0];
        int32_t u = chain[length - 1], v = best_partner(weight + u * n, open);
        if (v < 0) {
            close_row(&open, u);
            length--;
        } else if (length > 1 && v == chain[length - 2]) {
            weight[u * n + v] = weight[v * n + u] = -INFINITY;
            add_partner(lists, &open, u, v);
            add_partner(lists, &open, v, u);
            length -= 2;
        } else {
            chain[length++] = v;
        }
    }
}

bool greedy_matching(int64_t n, double *weight, struct partner_lists *lists, struct error *error)
{
    struct arena arena = {.error = error};
    struct open_rows open = {ARENA_TAKE(&arena, int32_t, n), n};
    int32_t *chain = ARENA_TAKE(&arena, int32_t, n);
    if (!arena.failed) {
        for (int32_t i = 0; i < n; i++) {
            open.rows[i] = i;
            lists->degree[i] = 0;
            weight[i * n + i] = -INFINITY;
        }
        follow_chains(n, weight, lists, open, chain);
    }
    return arena_free(&arena);
}
