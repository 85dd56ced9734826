#include "advise/signature.h"

#include "base/random.h"
#include "base/report.h"
#include "laplacian/heat.h"

enum { AT_ONCE = 30 }; /* coordinates held in double precision */

/*
 * The mean length of the walks, which must span a cluster and not much more: that takes tens of steps on images and
 * thousands in the plane. It follows the time that heat takes to fill the graph from a few rows.
 */
static bool choose_walk_length(const struct network *net, double *length, struct error *error)
{
    enum { SOURCES = 20, SHORTEST = 50 };
    int64_t n = net->w->nodes;
    struct heat_operator op;
    bool ok = heat_operator_build(&net->hierarchy, &op, error);
    struct lanes *temperature = ARENA_TAKE_ALIGNED(&op.arena, struct lanes, n);
    struct random random = random_substream(0, 0);
    double time = 0;
    for (int k = 0; temperature && k < SOURCES; k++)
        heat_add(&op, random_below(&random, n), TOTAL_LANE, op.whole_volume, temperature);
    ok = ok && temperature && heat_diffuse(&op, temperature, &time, error);
    *length = fmax(time, SHORTEST);
    verbose("walks of %.0f steps", *length);
    heat_operator_free(&op);
    return ok;
}

struct smoothing {
    struct laplacian a;
    struct solver solver;
    double *values; /* rows x AT_ONCE */
};

static void draw_noise(const struct smoothing *s, int64_t seed, int64_t round)
{
    int64_t n = s->a.w->nodes;
    for (int64_t i = 0; i < n; i++) {
        struct random random = random_substream(seed, round * n + i);
        for (int k = 0; k < AT_ONCE; k++)
            s->values[i * AT_ONCE + k] = s->a.leak[i] * (random_uniform(&random) - 0.5);
    }
}

/* What all rows share says nothing of any, so the mean goes. */
static void store_centred(const struct smoothing *s, float *signatures)
{
    int64_t n = s->a.w->nodes;
    double mean[AT_ONCE] = {0};
    for (int64_t i = 0; i < n; i++)
        for (int k = 0; k < AT_ONCE; k++)
            mean[k] += s->values[i * AT_ONCE + k] / (double)n;
    for (int64_t i = 0; i < n; i++)
        for (int k = 0; !s->a.held[i] && k < AT_ONCE; k++)
            signatures[i * SIGNATURE + k] = (float)(s->values[i * AT_ONCE + k] - mean[k]);
}

static void scale_to_unit(float *signature)
{
    double sum = 0;
    for (int k = 0; k < SIGNATURE; k++)
        sum += (double)signature[k] * signature[k];
    for (int k = 0; sum > 0 && k < SIGNATURE; k++)
        signature[k] = (float)(signature[k] / sqrt(sum));
}

static bool smooth_noise(const struct network *net, struct smoothing *s, int64_t seed, float *signatures,
                         struct error *error)
{
    const struct solver_options roughly = {SOLVER_CG, 0.1, .is_rough = true};
    struct progress progress;
    bool ok = solver_open(&s->solver, &net->hierarchy, &roughly, SIGNATURE / AT_ONCE, AT_ONCE, error);
    progress_start(&progress, "surveying the graph", SIGNATURE / AT_ONCE);
    for (int64_t round = 0; ok && round < SIGNATURE / AT_ONCE; round++) {
        draw_noise(s, seed, round);
        ok = solver_solve(&s->solver, &s->a, (struct unknowns){s->values, 1, AT_ONCE}, error);
        store_centred(s, signatures + round * AT_ONCE);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
    solver_close(&s->solver);
    for (int64_t i = 0; ok && i < s->a.w->nodes; i++)
        scale_to_unit(signatures + i * SIGNATURE);
    return ok;
}

float *signatures_draw(const struct network *net, int64_t seed, struct error *error)
{
    int64_t n = net->w->nodes;
    double length;
    if (!choose_walk_length(net, &length, error))
        return NULL;
    struct arena arena = {.error = error};
    double *leak = ARENA_TAKE(&arena, double, n);
    uint8_t *is_isolated = ARENA_TAKE(&arena, uint8_t, n);
    struct smoothing s = {{net->w, is_isolated, leak}, .values = ARENA_TAKE(&arena, double, n *AT_ONCE)};
    for (int64_t i = 0; !arena.failed && i < n; i++) {
        leak[i] = hierarchy_degree(&net->hierarchy, i) / length;
        is_isolated[i] = leak[i] == 0;
    }
    float *signatures = NULL;
    if (arena.failed || !ALLOCATE(signatures, n * SIGNATURE, error) ||
        !smooth_noise(net, &s, seed, signatures, error)) {
        free(signatures);
        signatures = NULL;
    }
    arena_free(&arena);
    return signatures;
}
