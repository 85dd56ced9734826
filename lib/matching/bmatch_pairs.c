/*
 * b-matching among all pairs, by column generation. The relaxation is solved on a few candidates for each row, and its
 * duals show where to look for more. When they have nearly settled, the blossom algorithm solves the candidates
 * exactly, and the answer stands if its duals cover every other pair too.
 */
#include "matching/bmatch.h"

#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "base/threads.h"
#include "matching/blossom.h"
#include "matching/pricing.h"

enum { MOST_SETTLING_ROUNDS = 12, BYTES_A_PICK = 180 };

struct column_generation {
    int64_t n, b;
    int64_t breadth; /* how many candidates a row looks for at a time */
    struct pricer pricer;
    struct graph candidates;
    struct relaxation relaxation;
    int64_t *safe; /* a pair that is no candidate weighs at most safe[i] + safe[j], so higher duals need no check */
    int64_t *price, *level;
    int64_t *scratch;
    bool *matched;
    struct error *error;
};

static double largest_weight(const struct space *space)
{
    double largest = 0;
    for (int64_t i = 0; i < space->rows; i++)
        largest = fmax(largest, space->metric == METRIC_EUCLIDEAN ? -2 * space_similarity(space, 0, i)
                                                                  : space_similarity(space, i, i));
    return largest * (1 + 0x1p-20);
}

static bool add_candidates(struct column_generation *g)
{
    return pricer_add_edges(&g->pricer, &(struct pricing_request){g->price, NULL, g->breadth, g->level}, &g->candidates,
                            g->error);
}

/* Add candidates for each row that has a level, and renew its safe value. Other rows must be priced at theirs. */
static bool widen(struct column_generation *g, bool is_every_row)
{
    if (!add_candidates(g))
        return false;
    for (int64_t i = 0; i < g->n; i++) {
        if (g->level[i] == LEVEL_NONE)
            continue;
        /* Between two rows that both looked, each one's bound holds, and so does the mean of the two. */
        int64_t gap = g->price[i] - g->level[i], mean = g->level[i] + (gap + (gap > 0)) / 2;
        g->safe[i] = max64(is_every_row ? mean : max64(mean, g->level[i]), 2 * g->pricer.scale.floor);
    }
    return true;
}

/* With equal degrees, dot products and squared distances have the same optimum, and near rows make no hubs. */
static int64_t first_price(const struct column_generation *g, int64_t i)
{
    const struct space *space = g->pricer.space;
    return space->metric == METRIC_DOT ? fixed_point_round(g->pricer.scale, space->length2[i]) : 0;
}

/*
 * Near neighbours alone can leave clusters apart, and one with an odd total must have an edge out. So ever thinner
 * samples of the rows find neighbours among themselves.
 */
static bool add_long_edges(struct column_generation *g)
{
    enum { THINNING = 8 };
    for (uint64_t one_in = THINNING; one_in < (uint64_t)g->n; one_in *= THINNING) {
        for (int64_t i = 0; i < g->n; i++) {
            bool is_sampled = mix_bits((uint64_t)i) % one_in == 0;
            g->price[i] = is_sampled ? first_price(g, i) : PRICE_NONE;
            g->level[i] = is_sampled ? LEVEL_ANY : LEVEL_NONE;
        }
        if (!add_candidates(g))
            return false;
    }
    return true;
}

static bool first_candidates(struct column_generation *g)
{
    for (int64_t i = 0; i < g->n; i++) {
        g->price[i] = first_price(g, i);
        g->level[i] = LEVEL_ANY;
    }
    if (!graph_create(&g->candidates, g->n, 0, g->error) || !widen(g, true) || !add_long_edges(g) ||
        !relaxation_create(&g->relaxation, &g->candidates, g->b, g->pricer.scale.floor, g->error))
        return false;
    for (int64_t i = 0; i < g->n; i++) {
        relaxation_guess(&g->relaxation, i, g->safe[i] / 2);
        g->level[i] = LEVEL_NONE;
    }
    return true;
}

/* The profit of row i's last candidate within the breadth. */
static int64_t breadth_level(const struct column_generation *g, int64_t i)
{
    int64_t *best = g->scratch + thread_number() * (g->breadth + SCRATCH_GAP);
    greatest_profits(&g->candidates, i, 2, g->price, g->breadth, best);
    return best[0];
}

/* A dual that fell past a row's candidates would mean nothing, and would mislead the rest. So it is stopped there. */
static void set_floors(struct column_generation *g)
{
    struct relaxation *r = &g->relaxation;
    for (int64_t i = 0; i < g->n; i++)
        g->price[i] = relaxation_dual(r, i);
#pragma omp parallel for
    for (int64_t i = 0; i < g->n; i++) {
        int64_t lowest = min64(breadth_level(g, i), g->level[i]) / 2;
        lowest = min64(lowest, min64(r->sides[0].copies[i].price, r->sides[1].copies[i].price));
        r->floor[i] = max64(lowest - 2, g->pricer.scale.floor);
    }
}

static bool is_doubtful(const struct column_generation *g, int64_t i)
{
    return relaxation_dual(&g->relaxation, i) < g->safe[i] || relaxation_is_short(&g->relaxation, i);
}

static bool widen_doubtful(struct column_generation *g, bool is_every_row)
{
    for (int64_t i = 0; i < g->n; i++)
        g->price[i] = is_every_row || is_doubtful(g, i) ? relaxation_dual(&g->relaxation, i) : g->safe[i];
#pragma omp parallel for
    for (int64_t i = 0; i < g->n; i++)
        if (relaxation_is_short(&g->relaxation, i))
            g->level[i] = LEVEL_ANY;
        else
            g->level[i] = is_every_row || is_doubtful(g, i) ? breadth_level(g, i) : LEVEL_NONE;
    return widen(g, is_every_row);
}

/* This only saves time: the answer is exact wherever it stops. */
static bool settle_duals(struct column_generation *g)
{
    struct relaxation *r = &g->relaxation;
    for (int64_t round = 0, before = g->n; round < MOST_SETTLING_ROUNDS; round++) {
        set_floors(g);
        /* After many changes, a fresh start is quicker than mending. */
        if ((before > g->n / 50 && !relaxation_restart(r, &g->candidates, g->error)) ||
            !relaxation_solve(r, &g->candidates))
            return false;
        int64_t doubtful = 0, short_rows = 0;
        for (int64_t i = 0; i < g->n; i++) {
            doubtful += is_doubtful(g, i);
            short_rows += relaxation_is_short(r, i);
        }
        verbose("relaxed %" PRId64 " candidates: %" PRId64 " rows in doubt", graph_edges(&g->candidates), doubtful);
        if ((short_rows == 0 && doubtful <= g->n / 10) || (round >= 2 && doubtful > before * 3 / 4))
            break;
        if (!widen_doubtful(g, doubtful > g->n / 3))
            return false;
        before = doubtful;
    }
    for (int64_t i = 0; i < g->n; i++)
        r->floor[i] = g->pricer.scale.floor;
    return true;
}

static bool match_candidates(struct column_generation *g, struct odd_sets *duals)
{
    free(g->matched);
    odd_sets_free(duals);
    return ALLOCATE(g->matched, g->candidates.start[g->n], g->error) &&
           relaxation_solve(&g->relaxation, &g->candidates) &&
           blossom_match(&g->relaxation, &g->candidates, g->pricer.scale.floor, g->matched, duals, g->error);
}

static bool add_uncovered_pairs(struct column_generation *g, struct odd_sets *duals)
{
    for (int64_t i = 0; i < g->n; i++)
        g->level[i] = duals->dual[i] < g->safe[i] ? duals->dual[i] : LEVEL_NONE;
    return odd_sets_index(duals, g->error) &&
           pricer_add_edges(&g->pricer, &(struct pricing_request){duals->dual, duals, g->breadth, g->level},
                            &g->candidates, g->error);
}

static bool match_until_proved(struct column_generation *g, struct odd_sets *duals)
{
    for (int64_t known = -1; known < graph_edges(&g->candidates);) {
        known = graph_edges(&g->candidates);
        if (!match_candidates(g, duals))
            return false;
        verbose("matched %" PRId64 " candidates, with %" PRId64 " odd sets", known, duals->count - 1);
        if (!add_uncovered_pairs(g, duals))
            return false;
    }
    return true;
}

static void restore_weights(const struct space *space, struct graph *out)
{
#pragma omp parallel for
    for (int64_t i = 0; i < out->nodes; i++)
        for (int64_t arc = out->start[i]; arc < out->start[i + 1]; arc++)
            out->weight[arc] = space_similarity(space, i, out->neighbour[arc]);
}

bool bmatch_pairs(const struct space *space, int64_t b, struct graph *out, struct bmatch_proof *proof,
                  struct error *error)
{
    int64_t n = space->rows, breadth = min64(n - 1, b + min64(b, 32) + 8);
    /* Among all pairs, two edges for one make any smaller matching larger, so the floor need be no deeper than that. */
    *proof = (struct bmatch_proof){.b = b, .scale = fixed_point_for(largest_weight(space), 1)};
    if (!memory_check((double)n * (double)breadth * BYTES_A_PICK, "the matching", "lower -b", error))
        return false;
    struct arena arena = {.error = error};
    struct column_generation g = {
        .n = n,
        .b = b,
        .breadth = breadth,
        .safe = ARENA_TAKE(&arena, int64_t, n),
        .price = ARENA_TAKE(&arena, int64_t, n),
        .level = ARENA_TAKE(&arena, int64_t, n),
        .scratch = ARENA_TAKE(&arena, int64_t, threads_count() * (breadth + SCRATCH_GAP)),
        .error = error,
    };
    bool ok = !arena.failed && pricer_open(&g.pricer, space, proof->scale, error) && first_candidates(&g) &&
              settle_duals(&g) && match_until_proved(&g, &proof->duals) &&
              graph_take_edges(&g.candidates, g.matched, out, error);
    if (ok)
        restore_weights(space, out);
    free(g.matched);
    relaxation_free(&g.relaxation);
    graph_free(&g.candidates);
    pricer_free(&g.pricer);
    arena_free(&arena);
    return ok;
}
