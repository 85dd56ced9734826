#include "matching/bmatch.h"

#include "base/numbers.h"
#include "base/report.h"
#include "matching/blossom.h"

bool graph_take_edges(const struct graph *g, const bool *is_kept, struct graph *out, struct error *error)
{
    int64_t ends = 0;
    for (int64_t arc = 0; arc < g->start[g->nodes]; arc++)
        ends += is_kept[arc];
    if (!graph_create(out, g->nodes, ends, error))
        return false;
    for (int64_t v = 0, end = 0; v < g->nodes; out->start[++v] = end)
        for (int64_t arc = g->start[v]; arc < g->start[v + 1]; arc++)
            if (is_kept[arc]) {
                out->neighbour[end] = g->neighbour[arc];
                out->weight[end++] = g->weight[arc];
            }
    return true;
}

static struct fixed_point round_weights(const struct graph *w, int64_t b, double *whole)
{
    int64_t ends = w->start[w->nodes], lost = 0;
    double largest = 0;
    for (int64_t arc = 0; arc < ends; arc++)
        largest = fmax(largest, fabs(w->weight[arc]));
    struct fixed_point scale = fixed_point_for(largest, min64(ends, w->nodes * b) / 2);
    for (int64_t arc = 0; arc < ends; arc++) {
        whole[arc] = (double)fixed_point_round(scale, w->weight[arc]);
        lost += whole[arc] == 0 && w->weight[arc] != 0;
    }
    if (lost > 0)
        notice("beside a weight of %g, those under %g count as equal; W has %" PRId64 " such", largest,
               ldexp(0.5, scale.exponent), lost / 2);
    return scale;
}

/* Half the heaviest edge is exactly right when all weights are equal, where uneven prices would cost the most. */
static bool relax(struct relaxation *r, const struct graph *g, struct error *error)
{
    for (int64_t v = 0; v < g->nodes; v++) {
        double heaviest = graph_degree(g, v) > 0 ? -INFINITY : 0;
        for (int64_t arc = g->start[v]; arc < g->start[v + 1]; arc++)
            heaviest = fmax(heaviest, g->weight[arc]);
        relaxation_guess(r, v, (int64_t)heaviest / 2);
    }
    return relaxation_restart(r, g, error) && relaxation_solve(r, g);
}

bool bmatch_edges(const struct graph *w, int64_t b, struct graph *out, struct bmatch_proof *proof, struct error *error)
{
    struct arena arena = {.error = error};
    struct relaxation r = {0};
    struct graph whole = {w->nodes, w->start, w->neighbour, ARENA_TAKE(&arena, double, w->start[w->nodes])};
    bool *matched = ARENA_TAKE(&arena, bool, w->start[w->nodes]);
    *proof = (struct bmatch_proof){.b = b};
    if (!arena.failed)
        proof->scale = round_weights(w, b, whole.weight);
    int64_t floor = proof->scale.floor;
    bool ok = !arena.failed && relaxation_create(&r, &whole, b, floor, error) && relax(&r, &whole, error) &&
              blossom_match(&r, &whole, floor, matched, &proof->duals, error) &&
              graph_take_edges(w, matched, out, error);
    relaxation_free(&r);
    arena_free(&arena);
    return ok;
}

/* A long double holds every dual exactly, and does not overflow when the weights are near the largest double. */
static long double real_value(const struct bmatch_proof *proof, int64_t halves)
{
    return ldexpl((long double)halves, proof->scale.exponent - 1);
}

void bmatch_proof_print(const struct bmatch_proof *proof, FILE *file)
{
    const struct odd_sets *duals = &proof->duals;
    fprintf(file, "b\t%" PRId64 "\nunit\t%.21Lg\nbonus\t%.21Lg\n", proof->b, real_value(proof, 2),
            real_value(proof, -2 * duals->floor));
    for (int64_t s = 1; s < duals->count; s++) {
        const struct odd_set *set = &duals->sets[s];
        fprintf(file, "set\t%" PRId64 "\t%.21Lg\t%d\t%d\t%d\n", s, real_value(proof, 2 * set->z), set->parent,
                set->base_inside + 1, set->base_outside + 1);
    }
    for (int64_t v = 0; v < duals->vertices; v++)
        fprintf(file, "row\t%" PRId64 "\t%.21Lg\t%d\n", v + 1, real_value(proof, duals->dual[v] - duals->floor),
                duals->innermost[v]);
}

void bmatch_proof_free(struct bmatch_proof *proof)
{
    odd_sets_free(&proof->duals);
}
