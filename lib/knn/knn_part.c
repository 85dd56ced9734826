#include "knn/knn_part.h"

#include "base/memory.h"
#include "knn/collector.h"
#include "knn/within.h"

static bool add_lists(const struct neighbours *lists, struct edge_list *edges, struct error *error)
{
    const int64_t count = lists->rows * lists->k;
    if (!GROW(edges->edges, edges->capacity, edges->count + count, error))
        return false;
    for (int64_t e = 0; e < count; e++)
        edges->edges[edges->count++] =
            (struct edge){(int32_t)(lists->first + e / lists->k), lists->index[e], lists->similarity[e]};
    return true;
}

bool knn_part(const struct matrix *vectors, struct row_set rows, const struct knn_options *how, struct edge_list *edges,
              struct error *error)
{
    if (how->metric_is_default && !check_cosine_columns(vectors->columns, error))
        return false;
    struct space space;
    struct neighbours lists = {0};
    const struct row_set later = {.first = rows.first, .count = vectors->rows - rows.first};
    const bool ok = space_open(&space, vectors, how->metric, error) &&
                    (how->k ? knn_lists(&space, rows, how, &lists, error) && add_lists(&lists, edges, error)
                            : pairs_within(&space, how->least_similarity, rows, later, edges, error));
    neighbours_free(&lists);
    space_free(&space);
    return ok;
}

/* The space holds the own rows and then, unless base is those, a block; row j of base is really j + shift. */
static bool meet_nearest(struct knn_stream *stream, const struct space *space, struct row_set base, int64_t shift,
                         struct error *error)
{
    struct collector collector = {space, &stream->lists, {.count = stream->own->rows}, .shift = shift};
    struct scanner *scanner = scanner_open(space, error);
    const bool ok = scanner && collector_run(&collector, scanner, base, error);
    scanner_free(scanner);
    return ok;
}

static bool meet_within(struct knn_stream *stream, const struct space *space, struct row_set base, int64_t shift,
                        struct error *error)
{
    struct edge_list *list = stream->edges;
    const int64_t known = list->count;
    if (!pairs_within(space, stream->how->least_similarity, (struct row_set){.count = stream->own->rows}, base, list,
                      error))
        return false;
    for (int64_t e = known; e < list->count; e++) {
        list->edges[e].from += (int32_t)stream->first;
        list->edges[e].to += (int32_t)shift;
    }
    return true;
}

bool knn_stream_meet(struct knn_stream *stream, const struct matrix *block, int64_t first, struct error *error)
{
    /* A pair within a radius is found by the shard of its lower row. */
    if (stream->own->rows == 0 || (stream->how->k == 0 && first < stream->first))
        return true;
    const bool is_own = block == stream->own;
    const struct row_set base = {.first = is_own ? 0 : stream->own->rows, .count = block->rows};
    struct space space;
    const bool ok = space_open_two(&space, stream->own, is_own ? NULL : block, stream->how->metric, error) &&
                    (stream->how->k ? meet_nearest : meet_within)(stream, &space, base, first - base.first, error);
    space_free(&space);
    return ok || FAIL_IN(error, "in the block that begins with row %" PRId64, first + 1);
}

bool knn_stream_start(struct knn_stream *stream, struct error *error)
{
    if (stream->how->metric_is_default && !check_cosine_columns(stream->own->columns, error))
        return false;
    return neighbours_create(&stream->lists, stream->first, stream->own->rows, stream->how->k, error) &&
           knn_stream_meet(stream, stream->own, stream->first, error);
}

bool knn_stream_end(struct knn_stream *stream, struct error *error)
{
    neighbours_sort(&stream->lists);
    const bool ok = add_lists(&stream->lists, stream->edges, error);
    neighbours_free(&stream->lists);
    return ok;
}
