/* Graphs in a stream. Each edge is stored once, at its lower end, so a graph that is read cannot be lopsided. */
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/components.h"
#include "matrix/element.h"
#include "matrix/graph.h"
#include "stream/gap.h"
#include "stream/record.h"

#include <math.h>

static bool is_finite(const void *value)
{
    const struct graph *g = value;
    return elements_find_non_finite(ELEMENT_F64, g->weight, g->start[g->nodes]) < 0;
}

static bool read_starts(struct reader *reader, struct graph *upper, struct error *error)
{
    uint32_t *degree = NULL;
    bool ok = GET_ARRAY(reader, degree, upper->nodes, error) && ALLOCATE(upper->start, upper->nodes + 1, error);
    for (int64_t i = 0; ok && i < upper->nodes; i++)
        upper->start[i + 1] = upper->start[i] + degree[i];
    free(degree);
    return ok;
}

static bool check_upper(const struct graph *upper, struct error *error)
{
    for (int64_t i = 0; i < upper->nodes; i++)
        for (int64_t e = upper->start[i], before = i; e < upper->start[i + 1]; before = upper->neighbour[e++])
            if (upper->neighbour[e] <= before || upper->neighbour[e] >= upper->nodes)
                return FAIL_CORRUPT(error, "node %" PRId64 " has an edge out of order or of range", i + 1);
    return true;
}

static bool read_weights(struct reader *reader, const struct graph *upper, struct graph *g, struct error *error)
{
    for (int64_t i = 0; i < upper->nodes; i++) {
        double *weight = graph_upper_weights(upper, g, i);
        if (!get_bytes(reader, weight, graph_degree(upper, i) * (int64_t)sizeof *weight, error))
            return false;
        for (int64_t k = 0; k < graph_degree(upper, i); k++)
            if (!isfinite(weight[k]))
                return FAIL_CORRUPT(error, "a weight is NaN or infinite");
    }
    return true;
}

static bool read_graph(struct reader *reader, void *value, struct error *error)
{
    struct graph upper = {0};
    bool ok = get_count(reader, &upper.nodes, 0, MOST_ROWS, "nodes", error) && read_starts(reader, &upper, error) &&
              GET_ARRAY(reader, upper.neighbour, upper.start[upper.nodes], error) && check_upper(&upper, error) &&
              graph_create_mirrored(&upper, value, error) && read_weights(reader, &upper, value, error) &&
              graph_mirror(&upper, value, error);
    graph_free(&upper);
    return ok;
}

static int64_t upper_degree(const struct graph *g, int64_t i)
{
    int64_t e = g->start[i + 1];
    while (e > g->start[i] && g->neighbour[e - 1] > i)
        e--;
    return g->start[i + 1] - e;
}

static void put_upper_parts(struct writer *writer, const struct graph *g, const void *array, int64_t item_size)
{
    for (int64_t i = 0; i < g->nodes; i++) {
        int64_t degree = upper_degree(g, i);
        put_bytes(writer, (const char *)array + (g->start[i + 1] - degree) * item_size, degree * item_size);
    }
}

static void write_graph(struct writer *writer, const void *value)
{
    const struct graph *g = value;
    put_count(writer, g->nodes);
    for (int64_t i = 0; i < g->nodes; i++)
        put_bytes(writer, &(uint32_t){(uint32_t)upper_degree(g, i)}, sizeof(uint32_t));
    put_upper_parts(writer, g, g->neighbour, sizeof *g->neighbour);
    put_upper_parts(writer, g, g->weight, sizeof *g->weight);
}

static int64_t count_rows(const void *value)
{
    return ((const struct graph *)value)->nodes;
}

static bool take_rows(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error)
{
    return graph_take_nodes(value, rows, count, out, error);
}

static void free_value(void *value)
{
    graph_free(value);
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct graph *a = first, *b = second;
    (void)error;
    struct matrix p = graph_adjacency(a), q = graph_adjacency(b);
    struct gap gap = gap_of_values(&p, &q);
    gap_report(&gap, how->tolerance, "weights", how->difference);
    return true;
}

static bool summarise(const void *value, struct buffer *text, struct error *error)
{
    const struct graph *g = value;
    int32_t *component;
    if (!ALLOCATE(component, g->nodes, error))
        return false;
    int64_t components = graph_components(g, EVERY_EDGE, component);
    int64_t joined_by_weight = graph_components(g, NONZERO_EDGES, component);
    free(component);

    int64_t least = g->nodes, most = 0;
    for (int64_t i = 0; i < g->nodes; i++) {
        least = min64(least, graph_degree(g, i));
        most = max64(most, graph_degree(g, i));
    }
    long double total = 0;
    double lightest = INFINITY, heaviest = -INFINITY;
    for (int64_t e = 0; e < g->start[g->nodes]; e++) {
        total += g->weight[e] / 2;
        lightest = fmin(lightest, g->weight[e]);
        heaviest = fmax(heaviest, g->weight[e]);
    }
    buffer_print(text, "%" PRId64 " edge%s; degrees %" PRId64 " to %" PRId64 ", mean %.2f; %" PRId64 " component%s",
                 graph_edges(g), plural(graph_edges(g)), least, most,
                 (double)g->start[g->nodes] / (double)max64(g->nodes, 1), components, plural(components));
    if (joined_by_weight != components)
        buffer_print(text, " (%" PRId64 " without the zero weights)", joined_by_weight);
    if (graph_edges(g) > 0)
        buffer_print(text, "; weights %.4g to %.4g", lightest, heaviest);
    buffer_print(text, "; total weight %.12Lg", total);
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_graph(to, value, error);
}

const struct record_type graph_record = {
    .name = "graph",
    .size = sizeof(struct graph),
    .axes = TWO_ROW_AXES,
    .read = read_graph,
    .write = write_graph,
    .rows = count_rows,
    .take_rows = take_rows,
    .is_finite = is_finite,
    .compare = compare,
    .summarise = summarise,
    .export_value = export_value,
    .is_exported_as_edges = true,
    .free = free_value,
};
