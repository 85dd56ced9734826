#include "shard/stitching.h"

#include "cli/record_name.h"
#include "knn/connect.h"
#include "picture/picture_file.h"
#include "shard/extend_shard.h"

#include <stdlib.h>
#include <string.h>

struct stitching {
    struct shard_set *set;
    const struct part *job;
    struct writer *writer;
    struct reader *reader; /* of shard 1 */
    struct contents input;
    int64_t part, made; /* places in the input, which are the same for a graph */
    int64_t vectors;    /* the place of the record to connect by, or -1 */
    void *vector_value;
    const struct record_type *type; /* of the rows */
    struct matrix shape;            /* which every piece of them must have */
    bool has_head;
};

static const struct record_type *type_at(const struct stitching *s, int64_t place)
{
    return record_type_named(s->input.entries[place].type);
}

static bool connect_graph(const struct stitching *s, struct graph *w, struct error *error)
{
    int metric = 0;
    while (metric_names[metric] && strcmp(metric_names[metric], s->job->connect) != 0)
        metric++;
    if (!metric_names[metric] || !s->vector_value)
        return FAIL_CORRUPT(error, "it gives no metric or no vectors to connect the graph by");
    struct matrix vectors;
    struct images linked = {0};
    const struct names *files = type_at(s, s->vectors) == &names_record ? s->vector_value : NULL;
    bool ok = !files || picture_files_load(files, 0, files->count, false, &linked, error);
    if (type_at(s, s->vectors) == &matrix_record)
        vectors = *(const struct matrix *)s->vector_value;
    else
        ok = ok && images_view_as_matrix(files ? &linked : s->vector_value, NULL, &vectors, error);
    struct space space = {0};
    ok = ok && space_open(&space, &vectors, (enum metric)metric, error) &&
         graph_connect(w, &space, s->job->connects_on_a_sample, error);
    images_free(&linked);
    space_free(&space);
    return ok;
}

static bool write_graph(const struct stitching *s, struct error *error)
{
    struct edge_list *list = &s->set->edges;
    struct graph w = {0};
    bool ok = graph_from_edges(s->input.rows, list->edges, list->count, s->job->merge, &w, error);
    free(list->edges);
    *list = (struct edge_list){0};
    ok = ok && (!*s->job->connect || connect_graph(s, &w, error));
    if (ok)
        record_write(s->writer, &graph_record, &w);
    graph_free(&w);
    return ok;
}

static bool write_head_once(struct stitching *s, const void *piece, struct error *error)
{
    const struct matrix shape = s->type == &matrix_record
                                    ? *(const struct matrix *)piece
                                    : (struct matrix){.type = ((const struct images *)piece)->type};
    if (s->has_head)
        return (shape.type == s->shape.type && shape.columns == s->shape.columns && !shape.start == !s->shape.start) ||
               FAIL(error, "its rows differ in width or type from those of the shards before it");
    record_write_head(s->writer, s->type, piece, -1);
    s->shape = shape;
    s->has_head = true;
    return true;
}

static bool copy_blocks(struct stitching *s, const struct shard_file *file, struct reader *reader,
                        const struct contents *contents, void *piece, struct error *error)
{
    const int64_t place = contents_find(contents, s->job->record);
    if (place < 0 || strcmp(contents->entries[place].type, s->type->name) != 0)
        return FAIL_CORRUPT(error, "it does not hold its rows of %s", s->job->record);
    for (int64_t before = 0; before < place; before++)
        if (!reader_skip_record(reader, error))
            return false;
    struct block_cursor cursor;
    if (!record_start_blocks(reader, contents, place, piece, &cursor, error) || !write_head_once(s, piece, error))
        return false;
    cursor.expected = file->part.rows;
    while (!cursor.at_end) {
        if (!record_next_block(reader, &cursor, piece, error))
            return false;
        record_write_rows(s->writer, s->type, piece);
    }
    return true;
}

static bool copy_rows(struct stitching *s, const struct shard_file *file, struct error *error)
{
    struct contents contents;
    struct reader *reader = shard_file_open(file, &contents, error);
    void *piece = reader ? record_create(s->type, error) : NULL;
    const bool ok = piece && copy_blocks(s, file, reader, &contents, piece, error);
    record_destroy(s->type, piece);
    shard_file_close(reader);
    return ok || FAIL_IN(error, "%s", file->path);
}

/* A shard without rows does not know their width, and is heard only if there are no rows at all. */
static bool write_rows(struct stitching *s, struct error *error)
{
    for (int64_t f = 0; f < s->set->count; f++)
        if ((s->set->file[f].part.rows > 0 || s->input.rows + f == 0) && !copy_rows(s, &s->set->file[f], error))
            return false;
    record_write_end(s->writer);
    return true;
}

static bool holds_rows(const struct record_type *type)
{
    return type == &matrix_record || type == &images_record;
}

static bool write_contents(struct stitching *s, struct error *error)
{
    /* A graph travels in `part`, and any other record under its own name. */
    const bool is_graph = contents_find(&s->input, s->job->record) < 0;
    s->part = contents_find(&s->input, "part");
    s->made = is_graph ? s->part : contents_find(&s->input, s->job->record);
    if (s->part < 0 || s->made < 0 ||
        (is_graph ? !record_name_check(&s->input, s->job->record, &graph_record, error)
                  : !holds_rows(type_at(s, s->made))))
        return FAIL_CORRUPT(error, "%s does not hold the records that its part describes", s->set->file->path);
    s->type = type_at(s, s->made);

    struct contents edited = s->input, output;
    struct entry *made = &edited.entries[s->made];
    if (is_graph) {
        *made = (struct entry){.type = "graph", .parents = made->parents};
        memcpy(made->name, s->job->record, sizeof made->name);
    }
    made->axes = is_graph ? TWO_ROW_AXES : ROW_AXIS;
    int64_t order[MOST_RECORDS], count = 0;
    for (int64_t place = 0; place < edited.count; place++) {
        if (place != s->part || is_graph)
            order[count++] = place;
        const bool links_pictures =
            type_at(s, place) == &names_record && strcmp(s->input.entries[place].name, "image") == 0;
        if (*s->job->connect && made->parents & record_at(place) && (holds_rows(type_at(s, place)) || links_pictures) &&
            edited.entries[place].axes == ROW_AXIS)
            s->vectors = place;
    }
    contents_select(&edited, order, count, &output);
    contents_write(s->writer, &output);
    return true;
}

static bool pass_record(struct stitching *s, int64_t place, struct error *error)
{
    s->reader->copy = place == s->part || place == s->made ? NULL : s->writer;
    if (place == s->vectors) {
        s->vector_value = record_create(type_at(s, place), error);
        return s->vector_value && record_read(s->reader, &s->input, place, s->vector_value, error);
    }
    return reader_skip_record(s->reader, error) &&
           (place != s->made || (place == s->part ? write_graph(s, error) : write_rows(s, error)));
}

bool stitch_shards(struct shard_set *set, struct writer *writer, struct error *error)
{
    if (shards_hold_answers(set))
        return stitch_answers(set, writer, error);
    struct stitching s = {set, &set->file->part, writer, .vectors = -1};
    s.reader = shard_file_open(set->file, &s.input, error);
    bool ok = s.reader ? write_contents(&s, error) : FAIL_IN(error, "%s", set->file->path);
    for (int64_t place = 0; ok && place < s.input.count; place++)
        ok = pass_record(&s, place, error);
    if (ok)
        writer_end_stream(writer);
    if (s.vector_value)
        record_destroy(type_at(&s, s.vectors), s.vector_value);
    shard_file_close(s.reader);
    return ok && writer_check(writer, error);
}
