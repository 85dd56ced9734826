/* The relaxation's edges are 0, 1/2 or 1. Taking every other half edge along trails keeps nearly every degree. */
#include "matching/relaxation.h"

struct halves {
    const struct graph *g;
    int8_t *amount;  /* of each end of an edge, in halves */
    int64_t *cursor; /* no half edge of the vertex lies before this arc */
    int32_t *left;   /* half edges at the vertex */
};

static void count_halves(const struct relaxation *r, struct halves *h)
{
    for (int64_t v = 0; v < r->vertices; v++) {
        h->cursor[v] = h->g->start[v];
        for (const struct side *side = r->sides; side < r->sides + 2; side++)
            for (int32_t k = 0; k < side->copies[v].partners; k++) {
                int64_t arc = graph_find(h->g, v, side->partners[r->first_partner[v] + k].vertex);
                h->left[v] += ++h->amount[arc] == 1 ? 1 : -1;
            }
    }
}

/* The first edge is dropped, so a trail that closes after an odd number leaves its start short, and never over. */
static void round_trail(struct halves *h, int64_t v)
{
    for (bool keep = false; h->left[v] > 0; keep = !keep) {
        while (h->amount[h->cursor[v]] != 1)
            h->cursor[v]++;
        int64_t u = h->g->neighbour[h->cursor[v]];
        h->amount[h->cursor[v]] = h->amount[graph_find(h->g, u, v)] = keep ? 2 : 0;
        h->left[v]--;
        h->left[u]--;
        v = u;
    }
}

bool relaxation_round(const struct relaxation *r, const struct graph *g, bool *matched, struct error *error)
{
    struct arena arena = {.error = error};
    int64_t n = g->nodes;
    struct halves h = {g, ARENA_TAKE(&arena, int8_t, g->start[n]), ARENA_TAKE(&arena, int64_t, n),
                       ARENA_TAKE(&arena, int32_t, n)};
    if (!arena.failed) {
        count_halves(r, &h);
        /* A vertex with an odd number of halves has half an edge to spare, so an open trail may end there. */
        for (int64_t v = 0; v < n; v++)
            if (h.left[v] % 2)
                round_trail(&h, v);
        for (int64_t v = 0; v < n; v++)
            round_trail(&h, v);
        for (int64_t arc = 0; arc < g->start[n]; arc++)
            matched[arc] = h.amount[arc] == 2;
    }
    return arena_free(&arena);
}
