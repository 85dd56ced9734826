#include "advise/audit.h"

#include "advise/graph_support.h"
#include "advise/label_noise.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "pool/left_out.h"

/* A walk meets only the nearest labels, so this share of the support is spread over all the classes. */
static const double EVEN_SUPPORT = 0.02;

/* A pool is fitted to predict the labels, slips and all, so it is less sure than it could be of the true class. */
static const double GRAPH_POWER = 1, POOL_POWER = 2;

/* `chances` is scratch for each label. */
static bool judge_by_graph(const struct graph *w, const struct labels *y, const double **chances, struct advice *out,
                           struct error *error)
{
    const int64_t classes = y->classes.count;
    struct network net;
    double *support = NULL;
    bool ok = network_open(&net, w, error) && ALLOCATE(support, size_product(out->count, classes), error) &&
              graph_support(&net, y, out, support, error);
    for (int64_t i = 0; ok && i < out->count; i++) {
        double *row = support + i * classes;
        chances[i] = NULL;
        for (int64_t k = 0; k < classes; k++) {
            chances[i] = row[k] > 0 ? row : chances[i];
            row[k] = (1 - EVEN_SUPPORT) * row[k] + EVEN_SUPPORT / (double)classes;
        }
    }
    ok = ok && weigh_label_noise(chances, classes, GRAPH_POWER, out, error);
    free(support);
    network_close(&net);
    return ok;
}

/* Returns how many were left out. */
static int64_t find_left_out(const struct matrix *left_out, const struct labels *y, const struct advice *labels,
                             const double **chances)
{
    int64_t found = 0;
    for (int64_t i = 0; left_out && i < labels->count; i++)
        found += (chances[i] = left_out_row(left_out, y, 0, labels->at[i].row)) != NULL;
    return found;
}

bool audit_labels(const struct graph *w, const struct matrix *left_out, const struct labels *y, struct advice *out,
                  struct error *error)
{
    if (!check_one_trial(y, error) || (left_out && !left_out_check(left_out, y, error)))
        return false;
    const int64_t count = labels_count(y, 0, NULL);
    if (count == 0)
        return FAIL(error, "y has no labels to audit");
    struct arena arena = {.error = error};
    const double **by_pool = ARENA_TAKE(&arena, const double *, count);
    const double **by_graph = ARENA_TAKE(&arena, const double *, count);
    bool ok = !arena.failed && ALLOCATE(out->at, count, error);
    for (int64_t i = 0; ok && i < y->rows; i++)
        if (y->label[i] != UNKNOWN)
            out->at[out->count++] = (struct advice_row){.row = i, .label = y->label[i], .suggested = UNKNOWN};
    ok = ok &&
         (find_left_out(left_out, y, out, by_pool) == count || !w || judge_by_graph(w, y, by_graph, out, error)) &&
         weigh_label_noise(by_pool, y->classes.count, POOL_POWER, out, error);
    if (ok)
        qsort(out->at, (size_t)count, sizeof *out->at, advice_best_first);
    arena_free(&arena);
    return ok;
}
