/* The forces are those of LargeVis (Tang, Liu, Zhang and Mei, 2016): sampled edges pull, and sampled pairs push. */
#include "draw/layout.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <math.h>

enum { EPOCHS = 900, GATHERING_EPOCHS = 300, PUSHES = 4 };

static bool choose_spots(int64_t rows, const struct labels *y, struct random *random, struct layout *layout,
                         struct error *error)
{
    int64_t given = y ? labels_count(y, 0, NULL) : 0, others = rows - given, room = min64(rows, MOST_POINTS);
    int64_t given_wanted = min64(given, max64(room / 2, room - others)), others_wanted = room - given_wanted;
    *layout = (struct layout){0};
    if (!ALLOCATE(layout->points, room, error))
        return false;
    for (int64_t i = 0; i < rows; i++) {
        bool is_given = y && y->label[i] != UNKNOWN;
        int64_t *left = is_given ? &given : &others, *wanted = is_given ? &given_wanted : &others_wanted;
        if (random_below(random, (*left)--) < *wanted) {
            (*wanted)--;
            layout->points[layout->count++] = (struct point){i, random_normal(random), random_normal(random)};
        }
    }
    return true;
}

/* With one scale for both axes, so that shapes are kept. */
static void fit_into_square(struct layout *layout)
{
    double left = INFINITY, right = -INFINITY, low = INFINITY, high = -INFINITY;
    for (const struct point *place = layout->points; place < layout->points + layout->count; place++) {
        left = fmin(left, place->x / 2);
        right = fmax(right, place->x / 2);
        low = fmin(low, place->y / 2);
        high = fmax(high, place->y / 2);
    }
    double side = fmax(fmax(right - left, high - low), 1e-300);
    for (struct point *place = layout->points; place < layout->points + layout->count; place++) {
        place->x = 0.5 + (place->x / 2 - (left + right) / 2) / side;
        place->y = 0.5 + (place->y / 2 - (low + high) / 2) / side;
    }
}

bool layout_points(const struct matrix *x, const struct labels *y, int64_t seed, struct layout *layout,
                   struct error *error)
{
    struct random random = random_substream(seed, 0);
    if (!choose_spots(x->rows, y, &random, layout, error))
        return false;
    for (struct point *place = layout->points; place < layout->points + layout->count; place++) {
        double point[2];
        matrix_rows_f64(x, place->row, 1, point);
        *place = (struct point){place->row, point[0], point[1]};
    }
    fit_into_square(layout);
    return true;
}

/* Give every node the spot that is fewest edges away, or -1. */
static void find_nearest_spots(const struct graph *w, const struct layout *layout, int32_t *queue, int32_t *spot_of)
{
    int64_t queued = 0;
    for (int64_t i = 0; i < w->nodes; i++)
        spot_of[i] = -1;
    for (; queued < layout->count; queued++) {
        queue[queued] = (int32_t)layout->points[queued].row;
        spot_of[queue[queued]] = (int32_t)queued;
    }
    for (int64_t next = 0; next < queued; next++)
        for (int64_t i = queue[next], e = w->start[i]; e < w->start[i + 1]; e++)
            if (spot_of[w->neighbour[e]] < 0) {
                spot_of[w->neighbour[e]] = spot_of[i];
                queue[queued++] = w->neighbour[e];
            }
}

/* The graph of the spots, each standing for the nodes nearest to it. Negative weights are distances: all count 1. */
static bool contract(const struct graph *w, const struct layout *layout, struct graph *out, struct error *error)
{
    struct arena arena = {.error = error};
    int32_t *queue = ARENA_TAKE(&arena, int32_t, w->nodes), *spot_of = ARENA_TAKE(&arena, int32_t, w->nodes);
    struct edge *edges = ARENA_TAKE(&arena, struct edge, graph_edges(w));
    if (arena.failed)
        return arena_free(&arena);
    bool has_negative = false;
    for (int64_t e = 0; e < w->start[w->nodes]; e++)
        has_negative |= w->weight[e] < 0;
    find_nearest_spots(w, layout, queue, spot_of);
    int64_t count = 0;
    for (int64_t i = 0; i < w->nodes; i++)
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            if (w->neighbour[e] > i && spot_of[i] >= 0 && w->weight[e] != 0)
                edges[count++] = (struct edge){spot_of[i], spot_of[w->neighbour[e]], has_negative ? 1 : w->weight[e]};
    bool ok = graph_from_edges(layout->count, edges, count, MERGE_SUM, out, error);
    arena_free(&arena);
    return ok;
}

/* g's weights are running totals within each node. */
static int64_t draw_neighbour(const struct graph *g, int64_t i, struct random *random)
{
    int64_t low = g->start[i], high = g->start[i + 1] - 1;
    double drawn = random_uniform(random) * g->weight[high];
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (g->weight[middle] > drawn)
            high = middle;
        else
            low = middle + 1;
    }
    return g->neighbour[low];
}

static void pull(struct point *a, struct point *b, double rate)
{
    double dx = b->x - a->x, dy = b->y - a->y, step = rate / (1 + dx * dx + dy * dy);
    *a = (struct point){a->row, a->x + step * dx, a->y + step * dy};
    *b = (struct point){b->row, b->x - step * dx, b->y - step * dy};
}

static void push(struct point *a, const struct point *b, double rate)
{
    double dx = a->x - b->x, dy = a->y - b->y, squared = dx * dx + dy * dy;
    double step = rate / ((0.1 + squared) * (1 + squared));
    *a = (struct point){a->row, a->x + step * dx, a->y + step * dy};
}

static void settle(const struct graph *g, struct random *random, struct point *points)
{
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        /* Pushing is weak at first, so that each cluster gathers in one place before it spreads. */
        double rate = 0.7 * (1 - (double)epoch / EPOCHS), pushing = epoch < GATHERING_EPOCHS ? 0.1 : 2;
        for (int64_t i = 0; i < g->nodes; i++) {
            if (graph_degree(g, i) == 0)
                continue;
            pull(&points[i], &points[draw_neighbour(g, i, random)], rate);
            for (int k = 0; k < PUSHES; k++)
                push(&points[i], &points[random_below(random, g->nodes)], rate * pushing);
        }
    }
}

bool layout_graph(const struct graph *w, const struct labels *y, int64_t seed, struct layout *layout,
                  struct error *error)
{
    struct random random = random_substream(seed, 0);
    struct graph g = {0};
    if (!choose_spots(w->nodes, y, &random, layout, error) || !contract(w, layout, &g, error))
        return false;
    for (int64_t i = 0; i < g.nodes; i++)
        for (int64_t e = g.start[i] + 1; e < g.start[i + 1]; e++)
            g.weight[e] += g.weight[e - 1];
    settle(&g, &random, layout->points);
    fit_into_square(layout);
    graph_free(&g);
    return true;
}
