#include "knn/local_weights.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/threads.h"
#include "knn/neighbour_heap.h"

#include <math.h>

static const double least_weight = 1e-6, least_overlap = 0.003;

/* Row i's k nearest edges: those no farther than `width`, with ties going to rows up to `last`. */
struct bandwidth {
    double width;
    int32_t last;
    int32_t near[]; /* for `shared`: k places, ending with g->nodes if the row has fewer edges */
};

struct local_kernel {
    const struct graph *g;
    int64_t k;
    double sharpness;
    char *bandwidths; /* each with its list, as an edge reads both from anywhere in memory */
    int64_t stride;   /* bytes */
    uint64_t *marks;  /* for `shared`: for each thread, a bit for each row */
};

/* A bit more than the rows, which is never set, and a cache line to keep the threads apart. */
static int64_t mark_words(const struct graph *g)
{
    return g->nodes / 64 + 1 + 8;
}

static struct bandwidth *bandwidth_of(const struct local_kernel *w, int64_t i)
{
    return (struct bandwidth *)(w->bandwidths + i * w->stride);
}

/* A graph with a row of fewer than two edges was not made by a choice of k. */
static int64_t usual_k(const struct graph *g)
{
    int64_t least = g->nodes;
    for (int64_t i = 0; i < g->nodes; i++)
        least = min64(least, graph_degree(g, i));
    return least >= 2 ? least : 10;
}

static bool is_within(const struct bandwidth *bandwidth, double distance, int64_t j)
{
    return (distance < bandwidth->width) | ((distance == bandwidth->width) & (j <= bandwidth->last));
}

/* Leaves the row's nearest edges in the heap. */
static void find_bandwidth(const struct graph *g, int64_t i, struct neighbours heap, struct bandwidth *bandwidth)
{
    heap.k = min64(heap.k, graph_degree(g, i));
    if (heap.k == 0)
        return;
    neighbours_choose(&heap, 0, -1, g->weight + g->start[i], g->neighbour + g->start[i], graph_degree(g, i));
    bandwidth->width = -heap.similarity[0];
    bandwidth->last = heap.index[0];
}

static void find_bandwidths(const struct local_kernel *w, const struct neighbours *heaps)
{
#pragma omp parallel for schedule(dynamic, 1024) if (w->g->nodes > 1024)
    for (int64_t i = 0; i < w->g->nodes; i++) {
        const int64_t mine = thread_number() * heaps->k;
        const struct neighbours heap = {0, 1, w->k, heaps->index + mine, heaps->similarity + mine};
        find_bandwidth(w->g, i, heap, bandwidth_of(w, i));
        for (int64_t n = 0; w->marks && n < w->k; n++)
            bandwidth_of(w, i)->near[n] = n < graph_degree(w->g, i) ? heap.index[n] : (int32_t)w->g->nodes;
    }
}

/* Where all of a row's nearest are identical to it, the width is 0 and so are their distances. */
static double one_way(const struct local_kernel *w, int64_t i, int64_t j, double distance)
{
    if (!is_within(bandwidth_of(w, i), distance, j))
        return 0;
    const double ratio = distance > 0 ? distance / bandwidth_of(w, i)->width : 0;
    return exp(-w->sharpness * ratio * ratio);
}

static void flip_marks(const struct local_kernel *w, int64_t i, uint64_t *marks)
{
    marks[i / 64] ^= UINT64_C(1) << i % 64;
    const int32_t *near = bandwidth_of(w, i)->near;
    for (int64_t n = 0; n < min64(w->k, graph_degree(w->g, i)); n++)
        marks[near[n] / 64] ^= UINT64_C(1) << near[n] % 64;
}

static int64_t is_marked(const uint64_t *marks, uint32_t i)
{
    return (int64_t)(marks[i / 64] >> i % 64 & 1);
}

static double overlap(const struct local_kernel *w, int64_t i, const uint64_t *marks)
{
    int64_t count = is_marked(marks, (uint32_t)i);
    const int32_t *near = bandwidth_of(w, i)->near;
#pragma GCC unroll 4
    for (int64_t n = 0; n < w->k; n++)
        count += is_marked(marks, (uint32_t)near[n]);
    return least_overlap + (double)count / (double)w->k;
}

static void weigh_edges(const struct local_kernel *w)
{
    const struct graph *g = w->g;
#pragma omp parallel for schedule(dynamic, 256) if (g->nodes > 1024)
    for (int64_t i = 0; i < g->nodes; i++) {
        uint64_t *marks = w->marks ? w->marks + thread_number() * mark_words(g) : NULL;
        if (marks)
            flip_marks(w, i, marks);
        for (int64_t e = g->start[i]; e < g->start[i + 1]; e++) {
            const int64_t j = g->neighbour[e], ahead = g->neighbour[min64(e + 12, g->start[g->nodes] - 1)];
            __builtin_prefetch(bandwidth_of(w, ahead));
            __builtin_prefetch(w->bandwidths + (ahead + 1) * w->stride - 1);
            const double weight = (one_way(w, i, j, g->weight[e]) + one_way(w, j, i, g->weight[e])) / 2;
            const double shared = marks ? weight * overlap(w, j, marks) : weight;
            g->weight[e] = shared > least_weight ? shared : least_weight;
        }
        if (marks)
            flip_marks(w, i, marks);
    }
}

bool local_weights(struct graph *g, int64_t k, double sharpness, bool shared, struct error *error)
{
    struct local_kernel w = {g, k > 0 ? k : usual_k(g), .sharpness = sharpness > 0 ? sharpness : USUAL_SHARPNESS};
    w.k = max64(min64(w.k, g->nodes - 1), 1);
    verbose("each row's width is the distance to its neighbour number %" PRId64, w.k);
    struct neighbours heaps;
    struct arena arena = {.error = error, .failed = !neighbours_create(&heaps, 0, threads_count(), w.k + 16, error)};
    w.stride = (int64_t)sizeof(struct bandwidth) + (shared ? ceil_div(w.k, 2) * 2 * (int64_t)sizeof(int32_t) : 0);
    w.bandwidths = arena_take(&arena, g->nodes, (size_t)w.stride);
    if (shared)
        w.marks = ARENA_TAKE(&arena, uint64_t, threads_count() * mark_words(g));
    if (!arena.failed) {
        find_bandwidths(&w, &heaps);
        weigh_edges(&w);
    }
    neighbours_free(&heaps);
    return arena_free(&arena);
}
