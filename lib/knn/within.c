#include "knn/within.h"

#include "base/memory.h"
#include "base/threads.h"

#include <string.h>

enum { SAMPLE = 64, BYTES_AN_EDGE = 64 /* in the lists and the graph together, at the peak */ };

/* What one thread has found. The error also keeps the threads' counts on separate cache lines. */
struct thread_pairs {
    struct edge_list edges;
    int64_t count;
    bool failed;
    struct error error;
};

struct radius_search {
    const struct space *space;
    double least;
    bool only_counts;
    struct thread_pairs *pairs_of;
};

static void offer(void *context, int64_t i, int64_t j, double upper)
{
    const struct radius_search *search = context;
    struct thread_pairs *pairs_of = &search->pairs_of[thread_number()];
    if (j < i || pairs_of->failed || upper < search->least)
        return;
    const double similarity = space_similarity(search->space, i, j);
    pairs_of->count += similarity >= search->least;
    if (similarity >= search->least && !search->only_counts)
        pairs_of->failed = !edge_list_add(&pairs_of->edges, i, j, similarity, &pairs_of->error);
}

static bool check_size(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base,
                       struct error *error)
{
    struct radius_search *search = scan->context;
    int32_t sample[SAMPLE];
    for (int64_t s = 0; s < SAMPLE; s++)
        sample[s] = (int32_t)row_set_at(queries, (2 * s + 1) * queries.count / (2 * SAMPLE));
    search->only_counts = true;
    scan_between(scanner, scan, (struct row_set){.count = SAMPLE, .list = sample}, base);
    search->only_counts = false;
    double pairs = 0;
    for (int t = 0; t < threads_count(); t++)
        pairs += (double)search->pairs_of[t].count * (double)queries.count / SAMPLE;
    return memory_check(pairs * BYTES_AN_EDGE, "a graph of so many pairs", "use a smaller --radius, or -k", error);
}

static bool join_pairs(struct thread_pairs *pairs_of, struct edge_list *edges, struct error *error)
{
    bool ok = true;
    for (int t = 0; t < threads_count(); t++) {
        const struct edge_list *found = &pairs_of[t].edges;
        if (pairs_of[t].failed)
            *error = pairs_of[t].error;
        ok = ok && !pairs_of[t].failed && GROW(edges->edges, edges->capacity, edges->count + found->count, error);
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
    struct arena arena = {.error = error, .failed = !scanner};
    struct radius_search search = {space, least, .pairs_of = ARENA_TAKE(&arena, struct thread_pairs, threads_count())};
    const struct scan scan = {.bar = ARENA_TAKE(&arena, double, space->rows), .visit = offer, .context = &search};
    for (int64_t i = 0; !arena.failed && i < space->rows; i++)
        scan.bar[i] = least;
    bool ok = !arena.failed && (queries.count < SAMPLE || check_size(scanner, &scan, queries, base, error));
    if (ok)
        scan_between(scanner, &scan, queries, base);
    ok = ok && join_pairs(search.pairs_of, edges, error);
    arena_free(&arena);
    scanner_free(scanner);
    return ok;
}
