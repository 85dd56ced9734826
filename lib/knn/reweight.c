#include "knn/reweight.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "knn/local_weights.h"

#include <math.h>

const char *const weighting_names[] = {"dot", "cosine", "gaussian", "local", "binary", NULL};

/* Each edge is measured at its lower end, and then copied to the other. */
static void measure_edges(struct graph *g, const struct space *space)
{
    const int64_t ends = g->start[g->nodes];
#pragma omp parallel if (ends > 1000)
    {
#pragma omp for schedule(dynamic, 256)
        for (int64_t i = 0; i < g->nodes; i++)
            for (int64_t e = g->start[i]; e < g->start[i + 1]; e++) {
                const int64_t ahead = g->neighbour[min64(e + 8, ends - 1)];
                if (ahead > i)
                    space_prefetch(space, ahead);
                if (g->neighbour[e] > i)
                    g->weight[e] = space_similarity(space, i, g->neighbour[e]);
            }
#pragma omp for schedule(dynamic, 256)
        for (int64_t i = 0; i < g->nodes; i++)
            for (int64_t e = g->start[i]; e < g->start[i + 1] && g->neighbour[e] < i; e++) {
                const int64_t ahead = g->start[g->neighbour[min64(e + 8, ends - 1)] + 1] - 1;
                __builtin_prefetch(&g->neighbour[ahead]);
                __builtin_prefetch(&g->weight[ahead]);
                g->weight[e] = g->weight[graph_find(g, g->neighbour[e], i)];
            }
    }
}

static void similarities_to_distances(struct graph *g, enum metric metric)
{
#pragma omp parallel for if (g->nodes > 10000)
    for (int64_t e = 0; e < g->start[g->nodes]; e++)
        g->weight[e] = metric == METRIC_COSINE ? sqrt(2 - 2 * g->weight[e]) : -g->weight[e];
}

static void clip_weights(struct graph *g)
{
    int64_t negative = 0;
    for (int64_t e = 0; e < g->start[g->nodes]; e++) {
        negative += g->weight[e] < 0;
        g->weight[e] = g->weight[e] > 0 ? g->weight[e] : 0;
    }
    verbose("%" PRId64 " negative weight%s set to 0", negative / 2, plural(negative / 2));
}

/* Cheng, Liu and Yang, equation 2. */
static void gaussian_weights(struct graph *g, double sigma)
{
    const int64_t ends = g->start[g->nodes];
    if (sigma == 0) {
        for (int64_t e = 0; e < ends; e++)
            sigma += g->weight[e] / (double)ends;
        verbose("sigma is %g", sigma);
    }
    int64_t vanished = 0;
#pragma omp parallel for reduction(+ : vanished) if (ends > 10000)
    for (int64_t e = 0; e < ends; e++) {
        const double ratio = g->weight[e] > 0 ? g->weight[e] / sigma : 0;
        g->weight[e] = exp(-ratio * ratio);
        vanished += g->weight[e] == 0;
    }
    if (vanished > 0)
        notice("%" PRId64 " of the %" PRId64 " weights came to 0 with a sigma of %g; a larger --sigma, or --kernel "
               "local, keeps those edges",
               vanished / 2, ends / 2, sigma);
}

/* A row of zeros has no direction, so by cosine its neighbours are an accident of the rows' order. */
static void clear_edges_of_zero_rows(struct graph *g, const double *size)
{
    for (int64_t i = 0; i < g->nodes; i++)
        for (int64_t e = g->start[i]; e < g->start[i + 1]; e++)
            if (size[i] == 0 || size[g->neighbour[e]] == 0)
                g->weight[e] = 0;
}

static bool distances_to_weights(struct graph *g, const struct reweight_options *how, struct error *error)
{
    similarities_to_distances(g, how->metric);
    if (how->kernel == WEIGHT_LOCAL)
        return local_weights(g, how->k, how->sharpness, how->shared, error);
    gaussian_weights(g, how->sigma);
    return true;
}

bool reweight_similarities(struct graph *g, const struct reweight_options *how, struct error *error)
{
    const bool is_cosine = how->metric == METRIC_COSINE;
    const double least = is_cosine ? -1 : -INFINITY, most = is_cosine ? 1 : 0;
    double *largest; /* which is 0 for a row of zeros, as its length would be */
    if (!ALLOCATE(largest, g->nodes, error))
        return false;
    bool in_range = true, has_zero_row = false;
#pragma omp parallel for reduction(&& : in_range) reduction(|| : has_zero_row) if (g->nodes > 10000)
    for (int64_t i = 0; i < g->nodes; i++) {
        for (int64_t e = g->start[i]; e < g->start[i + 1]; e++) {
            in_range = in_range && g->weight[e] >= least && g->weight[e] <= most;
            largest[i] = fabs(g->weight[e]) > largest[i] ? fabs(g->weight[e]) : largest[i];
        }
        has_zero_row = has_zero_row || largest[i] == 0;
    }
    const bool ok = in_range ? distances_to_weights(g, how, error)
                             : FAIL(error, "the weights are not the %s that knn writes; leave out --from-weights",
                                    is_cosine ? "cosines" : "negated distances");
    if (ok && is_cosine && has_zero_row)
        clear_edges_of_zero_rows(g, largest);
    free(largest);
    return ok;
}

bool reweight(struct graph *g, const struct matrix *vectors, const struct reweight_options *how, struct error *error)
{
    if (how->kernel == WEIGHT_BINARY) {
        for (int64_t e = 0; e < g->start[g->nodes]; e++)
            g->weight[e] = 1;
        return true;
    }
    if (vectors->rows != g->nodes)
        return FAIL(error, "the graph has %" PRId64 " nodes, and there are %" PRId64 " vectors", g->nodes,
                    vectors->rows);
    const bool is_product = how->kernel == WEIGHT_DOT || how->kernel == WEIGHT_COSINE;
    const bool has_unit_rows = is_product ? how->kernel == WEIGHT_COSINE : how->metric == METRIC_COSINE;
    const enum metric metric = has_unit_rows ? METRIC_COSINE : is_product ? METRIC_DOT : METRIC_EUCLIDEAN;
    struct space space;
    if (!space_open(&space, vectors, metric, error))
        return false;
    measure_edges(g, &space);

    if (is_product)
        clip_weights(g);
    const bool ok = is_product || distances_to_weights(g, how, error);
    if (metric == METRIC_COSINE && space.zero_rows > 0)
        clear_edges_of_zero_rows(g, space.length2);
    space_free(&space);
    return ok;
}

bool weights_are_cosines(const struct graph *g, const struct matrix *vectors, bool *answer, struct error *error)
{
    enum { SAMPLE = 256 };
    struct space space;
    if (!space_open(&space, vectors, METRIC_COSINE, error))
        return false;
    *answer = vectors->rows == g->nodes;
    for (int64_t i = 0; *answer && i < g->nodes; i += ceil_div(g->nodes, SAMPLE))
        for (int64_t e = g->start[i]; *answer && e < g->start[i + 1]; e++)
            *answer = fabs(g->weight[e] - space_similarity(&space, i, g->neighbour[e])) < 1e-5;
    space_free(&space);
    return true;
}
