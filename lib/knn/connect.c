#include "knn/connect.h"

#include "base/memory.h"
#include "base/report.h"
#include "matrix/components.h"
#include "search/scan.h"

#include <math.h>
#include <string.h>

enum {
    LARGE_COMPONENT = 256, /* rows; such a one gets a scan of its own, which spares it meeting itself... */
    FEWEST_ALONE = 32,     /* ...if so many of its rows are looking */
    SAMPLE = 1024,         /* about so many rows look for bridges when sampling... */
    FEWEST_OF_EACH = 2,
    PAIRS_A_ROW = 4096, /* ...and they meet only enough rows to make so many pairs for each row of the graph */
};

struct boruvka {
    const struct space *space;
    struct scanner *scanner;
    bool on_a_sample;
    int64_t components;
    int32_t *component;
    int32_t *parent; /* disjoint sets of the present components */
    int64_t *start;  /* component c is order[start[c] .. start[c + 1]) */
    int32_t *order, *queries, *targets;
    double *bar;      /* each row's similarity to its partner... */
    int32_t *partner; /* ...the nearest row of another component, or -1 */
    struct edge_list bridges;
};

static void offer(void *context, int64_t i, int64_t j, double upper)
{
    const struct boruvka *b = context;
    if (b->component[i] == b->component[j] || (upper <= b->bar[i] && j > b->partner[i]))
        return;
    const double similarity = space_similarity(b->space, i, j);
    if (similarity > b->bar[i] || (similarity == b->bar[i] && j < b->partner[i])) {
        b->bar[i] = similarity;
        b->partner[i] = (int32_t)j;
    }
}

static int64_t size_of(const struct boruvka *b, int64_t c)
{
    return b->start[c + 1] - b->start[c];
}

/* Returns the largest component. */
static int64_t group_rows(struct boruvka *b)
{
    const int64_t rows = b->space->rows;
    memset(b->start, 0, (size_t)(b->components + 1) * sizeof *b->start);
    for (int64_t i = 0; i < rows; i++)
        b->start[b->component[i]]++;
    for (int64_t c = 0; c < b->components; c++)
        b->start[c + 1] += b->start[c];
    for (int64_t i = rows - 1; i >= 0; i--) {
        b->order[--b->start[b->component[i]]] = (int32_t)i;
        b->bar[i] = -INFINITY;
        b->partner[i] = -1;
    }
    int64_t largest = 0;
    for (int64_t c = 0; c < b->components; c++)
        largest = size_of(b, c) > size_of(b, largest) ? c : largest;
    return largest;
}

/* Append `count` evenly spaced rows of component c, or all of them. Returns the new length of the list. */
static int64_t add_rows(const struct boruvka *b, int64_t c, int64_t count, int32_t *list, int64_t length)
{
    count = min64(count, size_of(b, c));
    for (int64_t s = 0; s < count; s++)
        list[length++] = b->order[b->start[c] + s * size_of(b, c) / count];
    return length;
}

/* With many components, a sample keeps one row in `thinning` of the large ones, and one in so many of the small. */
static struct row_set choose_targets(const struct boruvka *b, int64_t thinning)
{
    struct row_set targets = {.list = b->targets};
    for (int64_t c = 0; c < b->components; c++) {
        const bool is_kept = c % thinning == 0 || c == 1; /* two, so that neither is left without a target */
        const int64_t size = size_of(b, c), count = size >= LARGE_COMPONENT ? ceil_div(size, thinning) : is_kept * size;
        targets.count = add_rows(b, c, count, b->targets, targets.count);
    }
    return targets;
}

/* The largest component need not look: every other one finds a bridge, so their number about halves. */
static void find_partners(struct boruvka *b, int64_t largest)
{
    const struct scan scan = {.bar = b->bar, .wanted = 1, .visit = offer, .context = b};
    const int64_t each = b->on_a_sample ? max64(SAMPLE / b->components, FEWEST_OF_EACH) : INT32_MAX;
    const struct row_set targets = choose_targets(b, b->on_a_sample ? ceil_div(each * b->components, PAIRS_A_ROW) : 1);
    int64_t small = 0;
    for (int64_t c = 0, before = 0; c < b->components; c++) {
        int64_t after = before;
        while (after < targets.count && b->component[b->targets[after]] == c)
            after++;
        if (c != largest && (size_of(b, c) < LARGE_COMPONENT || each < FEWEST_ALONE)) {
            small = add_rows(b, c, each, b->queries, small);
        } else if (c != largest) {
            const struct row_set queries = {.count = add_rows(b, c, each, b->queries + small, 0),
                                            .list = b->queries + small};
            scan_between(b->scanner, &scan, queries, row_set_slice(targets, 0, before));
            scan_between(b->scanner, &scan, queries, row_set_slice(targets, after, targets.count));
        }
        before = after;
    }
    scan_between(b->scanner, &scan, (struct row_set){.count = small, .list = b->queries}, targets);
}

static bool build_bridges(struct boruvka *b, int64_t largest, struct error *error)
{
    for (int32_t c = 0; c < b->components; c++)
        b->parent[c] = c;
    for (int32_t c = 0; c < b->components; c++) {
        int32_t best = b->order[b->start[c]];
        for (int64_t p = b->start[c]; p < b->start[c + 1]; p++)
            best = b->bar[b->order[p]] > b->bar[best] ? b->order[p] : best;
        if (c != largest && set_join(b->parent, c, b->component[b->partner[best]]) &&
            !edge_list_add(&b->bridges, best, b->partner[best], b->bar[best], error))
            return false;
    }
    /* A set's root is its lowest member, and so is numbered before the others need the number. */
    int32_t *number = b->queries, count = 0;
    for (int32_t c = 0; c < b->components; c++)
        number[c] = set_root(b->parent, c) == c ? count++ : number[set_root(b->parent, c)];
    for (int64_t i = 0; i < b->space->rows; i++)
        b->component[i] = number[b->component[i]];
    b->components = count;
    return true;
}

static bool find_bridges(struct boruvka *b, struct error *error)
{
    const int64_t rows = b->space->rows;
    b->scanner = scanner_open(b->space, error);
    struct arena arena = {.error = error, .failed = !b->scanner};
    b->parent = ARENA_TAKE(&arena, int32_t, b->components);
    b->start = ARENA_TAKE(&arena, int64_t, b->components + 1);
    b->order = ARENA_TAKE(&arena, int32_t, rows);
    b->queries = ARENA_TAKE(&arena, int32_t, rows);
    b->targets = ARENA_TAKE(&arena, int32_t, rows);
    b->bar = ARENA_TAKE(&arena, double, rows);
    b->partner = ARENA_TAKE(&arena, int32_t, rows);
    bool ok = !arena.failed;
    while (ok && b->components > 1) {
        const int64_t largest = group_rows(b);
        b->on_a_sample &= rows - size_of(b, largest) > PAIRS_A_ROW; /* else all may look, for as few pairs */
        find_partners(b, largest);
        ok = build_bridges(b, largest, error);
    }
    scanner_free(b->scanner);
    arena_free(&arena);
    return ok;
}

/* Replace g by its union with `more`, with which it shares no edge. */
static bool add_graph(struct graph *g, const struct graph *more, struct error *error)
{
    struct graph sum;
    if (!graph_create(&sum, g->nodes, g->start[g->nodes] + more->start[g->nodes], error))
        return false;
#pragma omp parallel for
    for (int64_t i = 0; i < g->nodes; i++) {
        int64_t p = g->start[i], q = more->start[i];
        sum.start[i + 1] = g->start[i + 1] + more->start[i + 1];
        while (p + q < sum.start[i + 1]) {
            const bool is_old =
                q == more->start[i + 1] || (p < g->start[i + 1] && g->neighbour[p] < more->neighbour[q]);
            sum.neighbour[p + q] = is_old ? g->neighbour[p] : more->neighbour[q];
            sum.weight[p + q] = is_old ? g->weight[p] : more->weight[q];
            p += is_old;
            q += !is_old;
        }
    }
    graph_free(g);
    *g = sum;
    return true;
}

bool graph_connect(struct graph *g, const struct space *space, bool on_a_sample, struct error *error)
{
    struct boruvka b = {.space = space, .on_a_sample = on_a_sample};
    if (!ALLOCATE(b.component, g->nodes, error))
        return false;
    b.components = graph_components(g, EVERY_EDGE, b.component);
    verbose("%" PRId64 " component%s to connect", b.components, plural(b.components));
    struct graph bridges = {0};
    const bool ok = b.components <= 1 ||
                    (find_bridges(&b, error) &&
                     graph_from_edges(g->nodes, b.bridges.edges, b.bridges.count, MERGE_LARGEST, &bridges, error) &&
                     add_graph(g, &bridges, error));
    graph_free(&bridges);
    free(b.bridges.edges);
    free(b.component);
    return ok;
}
