#include "knn/within.h"

#include "base/memory.h"
#include "base/threads.h"

#include <string.h>

enum { SAMPLE = 64, BYTES_AN_EDGE = 64 /* in the lists and the graph together, at the peak */ };

/* What one thread has found. The error also keeps the threads' counts on separate cache lines. */
struct haul {
    struct edge_list edges;
    int64_t count;
    bool failed;
    struct error error;
};

struct gathering {
    const struct space *space;
    double least;
    bool only_counts;
    struct haul *haul;
};

static void offer(void *context, int64_t i, int64_t j, double upper)
{
    const struct gathering *gathering = context;
    struct haul *haul = &gathering->haul[thread_number()];
    if (j < i || haul->failed || upper < gathering->least)
        return;
    const double similarity = space_similarity(gathering->space, i, j);
    haul->count += similarity >= gathering->least;
    if (similarity >= gathering->least && !gathering->only_counts)
        haul->failed = !edge_list_add(&haul->edges, i, j, similarity, &haul->error);
}

static bool check_size(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base,
                       struct error *error)
{
    struct gathering *gathering = scan->context;
    int32_t sample[SAMPLE];
    for (int64_t s = 0; s < SAMPLE; s++)
        sample[s] = (int32_t)row_set_at(queries, (2 * s + 1) * queries.count / (2 * SAMPLE));
    gathering->only_counts = true;
    scan_between(scanner, scan, (struct row_set){.count = SAMPLE, .list = sample}, base);
    gathering->only_counts = false;
    double pairs = 0;
    for (int t = 0; t < threads_count(); t++)
        pairs += (double)gathering->haul[t].count * (double)queries.count / SAMPLE;
    return memory_check(pairs * BYTES_AN_EDGE, "a graph of so many pairs", "use a smaller --radius, or -k", error);
}

static bool join_hauls(struct haul *haul, struct edge_list *edges, struct error *error)
{
    bool ok = true;
    for (int t = 0; t < threads_count(); t++) {
        const struct edge_list *found = &haul[t].edges;
        if (haul[t].failed)
            *error = haul[t].error;
        ok = ok && !haul[t].failed && GROW(edges->edges, edges->capacity, edges->count + found->count, error);
        if (ok && found->count > 0) {
            memcpy(edges->edges + edges->count, found->edges, (size_t)found->count * sizeof *found->edges);
            edges->count += found->count;
        }
        free(found->edges);
    }
    return ok;
}

bool pairs_within(const struct space *space, double least, struct row_set queries, struct row_set base,
                  struct edge_list *edges, struct error *error)
{
    struct scanner *scanner = scanner_open(space, error);
    struct pool pool = {.error = error, .failed = !scanner};
    struct gathering gathering = {space, least, .haul = POOL_TAKE(&pool, struct haul, threads_count())};
    const struct scan scan = {.bar = POOL_TAKE(&pool, double, space->rows), .visit = offer, .context = &gathering};
    for (int64_t i = 0; !pool.failed && i < space->rows; i++)
        scan.bar[i] = least;
    bool ok = !pool.failed && (queries.count < SAMPLE || check_size(scanner, &scan, queries, base, error));
    if (ok)
        scan_between(scanner, &scan, queries, base);
    ok = ok && join_hauls(gathering.haul, edges, error);
    pool_free(&pool);
    scanner_free(scanner);
    return ok;
}
