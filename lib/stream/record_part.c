/* One shard's account of itself in a stream, with its directed edges. */
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/part.h"
#include "stream/record.h"

#include <math.h>

_Static_assert(sizeof(struct edge) == 16, "edges are written as they lie in memory");

static bool is_finite(const void *value)
{
    const struct edge_list *list = &((const struct part *)value)->edges;
    for (int64_t e = 0; e < list->count; e++)
        if (!isfinite(list->edges[e].weight))
            return false;
    return true;
}

static bool read_options(struct reader *reader, struct buffer *options, struct error *error)
{
    int64_t length;
    char *text = NULL;
    const bool ok = get_count(reader, &length, 0, MOST_TEXT, "the length of the options", error) &&
                    GET_ARRAY(reader, text, length, error);
    if (ok)
        buffer_add(options, text, length);
    free(text);
    return ok && buffer_check(options, error);
}

static bool read_edges(struct reader *reader, struct part *part, struct error *error)
{
    struct edge_list *list = &part->edges;
    int64_t merge, on_a_sample, count;
    if (!get_count(reader, &merge, 0, MERGE_MUTUAL, "a way to merge", error) ||
        !get_name(reader, part->connect, error) || !get_count(reader, &on_a_sample, 0, 1, "a flag", error) ||
        !get_count(reader, &count, 0, INT64_MAX, "edges", error) || !GET_ARRAY(reader, list->edges, count, error))
        return false;
    part->merge = (enum merge)merge;
    part->connects_on_a_sample = on_a_sample;
    list->count = list->capacity = count;
    return is_finite(part) || FAIL_CORRUPT(error, "a weight is NaN or infinite");
}

static bool read_part(struct reader *reader, void *value, struct error *error)
{
    struct part *part = value;
    return get_count(reader, &part->count, 1, MOST_SHARDS, "shards", error) &&
           get_count(reader, &part->index, 1, part->count, "the number of the shard", error) &&
           get_count(reader, &part->first, 0, MOST_ROWS, "the first row", error) &&
           get_count(reader, &part->rows, 0, MOST_ROWS, "rows", error) &&
           get_count(reader, &part->digest, 0, INT64_MAX, "a digest", error) &&
           read_options(reader, &part->options, error) && get_name(reader, part->record, error) &&
           read_edges(reader, part, error);
}

static void write_part(struct writer *writer, const void *value)
{
    const struct part *part = value;
    put_count(writer, part->count);
    put_count(writer, part->index);
    put_count(writer, part->first);
    put_count(writer, part->rows);
    put_count(writer, part->digest);
    put_text(writer, buffer_text(&part->options));
    put_text(writer, part->record);
    put_count(writer, part->merge);
    put_text(writer, part->connect);
    put_count(writer, part->connects_on_a_sample);
    put_count(writer, part->edges.count);
    PUT_ARRAY(writer, part->edges.edges, part->edges.count);
}

static void free_value(void *value)
{
    struct part *part = value;
    buffer_free(&part->options);
    free(part->edges.edges);
    *part = (struct part){0};
}

static bool summarise(const void *value, struct buffer *text, struct error *error)
{
    const struct part *part = value;
    (void)error;
    buffer_print(text, "shard %" PRId64 "/%" PRId64 " of %s: %" PRId64 " row%s from row %" PRId64, part->index,
                 part->count, part->record, part->rows, plural(part->rows), part->first + 1);
    return true;
}

const struct record_type part_record = {
    .name = "part",
    .size = sizeof(struct part),
    .axes = NO_ROW_AXIS,
    .read = read_part,
    .write = write_part,
    .is_finite = is_finite,
    .summarise = summarise,
    .free = free_value,
};
