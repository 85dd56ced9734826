#include "advise/unlabelled_clusters.h"

#include "matrix/components.h"
#include "propagate/label_heat.h"

enum { FEWEST_ROWS = 5 };

/* Rows with negligible heat are of one cluster if their edge has this share of the lesser degree; a bridge has far
 * less. */
static const double JOINED = 1e-3;

static int compare_clusters(const void *a, const void *b)
{
    const struct unlabelled_cluster *first = a, *second = b;
    int by_size = compare_int64s(&second->size, &first->size);
    return by_size ? by_size : compare_int64s(&first->row, &second->row);
}

static void join_cold_rows(const struct graph *w, const double *cold_degree, int32_t *parent)
{
    for (int32_t i = 0; i < w->nodes; i++)
        parent[i] = i;
    for (int32_t i = 0; i < w->nodes; i++)
        for (int64_t e = w->start[i]; cold_degree[i] > 0 && e < w->start[i + 1]; e++) {
            double theirs = cold_degree[w->neighbour[e]];
            if (theirs > 0 && w->weight[e] > JOINED * fmin(cold_degree[i], theirs))
                set_join(parent, i, w->neighbour[e]);
        }
}

static bool list_clusters(const struct graph *w, const struct label_heat *label_heat, struct unlabelled_clusters *out,
                          struct error *error)
{
    int64_t n = w->nodes, fewest = max64(FEWEST_ROWS, (int64_t)(sqrt((double)n) / 2));
    struct pool pool = {.error = error};
    double *cold_degree = POOL_TAKE(&pool, double, n); /* 0 for a warm row */
    int32_t *parent = POOL_TAKE(&pool, int32_t, n);
    struct unlabelled_cluster *at_root = POOL_TAKE(&pool, struct unlabelled_cluster, n);
    if (pool.failed)
        return pool_free(&pool);

    for (int64_t i = 0; i < n; i++)
        cold_degree[i] = label_heat[i].total < NEGLIGIBLE_HEAT ? graph_strength(w, i) : 0;
    join_cold_rows(w, cold_degree, parent);
    for (int32_t i = 0; i < n; i++) {
        struct unlabelled_cluster *cluster = &at_root[set_root(parent, i)];
        if (cluster->size++ == 0 || cold_degree[i] > cold_degree[cluster->row])
            cluster->row = i;
    }
    bool ok = true;
    for (int64_t i = 0; ok && i < n; i++)
        if (at_root[i].size >= fewest && (ok = GROW(out->at, out->capacity, out->count + 1, error)))
            out->at[out->count++] = at_root[i];
    if (out->count > 1)
        qsort(out->at, (size_t)out->count, sizeof *out->at, compare_clusters);
    pool_free(&pool);
    return ok;
}

bool unlabelled_clusters_find(const struct network *net, const struct labels *y, int64_t trial,
                              struct unlabelled_clusters *out, struct error *error)
{
    struct heat_operator op;
    struct label_heat *label_heat = NULL;
    bool ok = heat_operator_build(&net->hierarchy, &op, error) && ALLOCATE(label_heat, y->rows, error) &&
              label_heat_measure(&op, y, trial, NULL, label_heat, error) &&
              list_clusters(net->w, label_heat, out, error);
    heat_operator_free(&op);
    free(label_heat);
    return ok;
}
