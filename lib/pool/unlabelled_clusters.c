#include "pool/unlabelled_clusters.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "laplacian/laplacian.h"
#include "matrix/components.h"

#include <math.h>

enum { FEWEST_ROWS = 5 };

/* Cold rows are of one cluster if their edge has this share of the lesser degree; a bridge has far less. */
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

bool unlabelled_clusters_mark(const struct graph *w, const bool *is_cold, struct matrix *marks, struct error *error)
{
    int64_t n = w->nodes, fewest = max64(FEWEST_ROWS, (int64_t)(sqrt((double)n) / 2)), clusters = 0, marked = 0;
    struct arena arena = {.error = error};
    double *cold_degree = ARENA_TAKE(&arena, double, n); /* 0 for a warm row */
    int32_t *parent = ARENA_TAKE(&arena, int32_t, n);
    struct {
        int32_t size, centre, column;
    } *at_root = arena_take(&arena, n, sizeof *at_root);
    if (arena.failed)
        return arena_free(&arena);

    for (int64_t i = 0; i < n; i++)
        cold_degree[i] = is_cold[i] ? graph_strength(w, i) : 0;
    join_cold_rows(w, cold_degree, parent);
    for (int32_t i = 0; i < n; i++) {
        const int32_t root = set_root(parent, i);
        if (at_root[root].size++ == 0 || cold_degree[i] > cold_degree[at_root[root].centre])
            at_root[root].centre = i;
    }
    for (int64_t i = 0; i < n; i++)
        if (at_root[i].size >= fewest) {
            at_root[i].column = (int32_t)clusters++;
            marked += at_root[i].size;
        }
    const bool ok = matrix_sparse(marks, n, clusters, marked, ELEMENT_U8, error);
    for (int32_t i = 0, e = 0; ok && i < n; marks->start[++i] = e) {
        const int32_t root = set_root(parent, i);
        if (at_root[root].size >= fewest) {
            marks->column[e] = at_root[root].column;
            ((uint8_t *)marks->values)[e++] = 1 + (at_root[root].centre == i);
        }
    }
    return arena_free(&arena) && ok;
}

bool unlabelled_clusters_list(const struct matrix *marks, struct unlabelled_clusters *out, struct error *error)
{
    if (!matrix_is_sparse(marks))
        return FAIL(error, UNLABELLED_CLUSTERS_RECORD " is not as pool makes it");
    if (!ALLOCATE(out->at, marks->columns, error))
        return false;
    for (int64_t i = 0; i < marks->rows; i++)
        for (int64_t e = marks->start[i]; e < marks->start[i + 1]; e++) {
            struct unlabelled_cluster *cluster = &out->at[marks->column[e]];
            out->count += cluster->size == 0;
            if (cluster->size++ == 0 || element_value(marks->type, marks->values, e) > 1)
                cluster->row = i;
        }
    qsort(out->at, (size_t)marks->columns, sizeof *out->at, compare_clusters);
    return true;
}
