#include "knn/knn.h"

#include "base/memory.h"
#include "knn/approximate.h"
#include "knn/connect.h"
#include "knn/within.h"

bool knn_check(const struct knn_options *how, int64_t rows, struct error *error)
{
    if (how->k > 0 && how->k >= rows)
        return FAIL(error, "-k %" PRId64 " needs at least %" PRId64 " rows; there %s %" PRId64, how->k, how->k + 1,
                    rows == 1 ? "is" : "are", rows);
    return true;
}

static bool find_heaps(const struct space *space, struct row_set rows, const struct knn_options *how,
                       struct neighbours *out, struct error *error)
{
    const double recall = !how->approximate ? 1 : how->recall > 0 ? how->recall : USUAL_RECALL;
    return neighbours_approximate(space, rows, how->k, &(struct approximation){recall, how->seed}, out, error);
}

bool knn_lists(const struct space *space, struct row_set rows, const struct knn_options *how, struct neighbours *out,
               struct error *error)
{
    if (!find_heaps(space, rows, how, out, error))
        return false;
    neighbours_sort(out);
    return true;
}

static bool nearest_graph(const struct space *space, const struct knn_options *how, struct graph *out,
                          struct error *error)
{
    enum { BYTES_A_NEIGHBOUR = 37 }; /* in its list, and at both ends of its edge */
    struct neighbours lists = {0};
    const bool ok = memory_check((double)space->rows * (double)how->k * BYTES_A_NEIGHBOUR, "the graph",
                                 "use a smaller -k", error) &&
                    find_heaps(space, (struct row_set){.count = space->rows}, how, &lists, error) &&
                    neighbours_graph(&lists, how->mutual, out, error);
    neighbours_free(&lists);
    return ok;
}

static bool radius_graph(const struct space *space, double least, struct graph *out, struct error *error)
{
    const struct row_set all = {.count = space->rows};
    struct edge_list pairs = {0};
    const bool ok = pairs_within(space, least, all, all, &pairs, error) &&
                    graph_from_edges(space->rows, pairs.edges, pairs.count, MERGE_LARGEST, out, error);
    free(pairs.edges);
    return ok;
}

bool knn_graph_of_space(const struct space *space, const struct knn_options *how, struct graph *out,
                        struct error *error)
{
    *out = (struct graph){0};
    const bool ok =
        knn_check(how, space->rows, error) &&
        (how->k ? nearest_graph(space, how, out, error) : radius_graph(space, how->least_similarity, out, error)) &&
        (!how->connect || graph_connect(out, space, how->approximate, error));
    if (!ok)
        graph_free(out);
    return ok;
}

bool knn_graph(const struct matrix *vectors, const struct knn_options *how, struct graph *out, struct error *error)
{
    struct space space = {0};
    *out = (struct graph){0};
    const bool ok = space_open(&space, vectors, how->metric, error) && knn_graph_of_space(&space, how, out, error);
    space_free(&space);
    return ok;
}
