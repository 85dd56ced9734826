#include "shard/knn_shard.h"

#include "cli/pixels.h"
#include "knn/knn_part.h"
#include "matrix/row_buffer.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The own rows are rounded again for each batch of the others, so a batch is thousands of rows. */
enum { BATCH_BYTES = 16 << 20, FEWEST_IN_A_BATCH = 2048 };

struct source {
    const char *name;
    const struct record_type *type; /* matrices or images */
};

static bool view_block(struct source source, const void *block, struct matrix *view, struct error *error)
{
    if (source.type == &images_record)
        return images_view_as_matrix(block, NULL, view, error);
    *view = *(const struct matrix *)block;
    return true;
}

static bool pile_own_rows(const struct shard *shard, struct source source, struct reader *reader, void *block,
                          struct row_buffer *own, struct error *error)
{
    struct contents contents;
    const int64_t place = relay_find(&shard->io->relay, source.name), end = shard->first + shard->rows;
    bool ok = contents_read(reader, &contents, error) &&
              (contents_find(&contents, source.name) == place || FAIL(error, "the file changed while it was read")) &&
              record_check_type(&contents, place, source.type, error);
    for (int64_t before = 0; ok && before < place; before++)
        ok = reader_skip_record(reader, error);
    struct block_cursor cursor;
    ok = ok && record_start_blocks(reader, &contents, place, block, &cursor, error);
    for (struct matrix view; ok && cursor.next < end && !cursor.at_end;)
        ok = record_next_block(reader, &cursor, block, error) && view_block(source, block, &view, error) &&
             row_buffer_add(own, &view, shard->first - cursor.first, end - cursor.first, error);
    return ok && (own->m.rows == shard->rows || FAIL_CORRUPT(error, "%s has too few rows", source.name));
}

/* A first reading of the file, after which the filter's reader goes on as if nothing had happened. */
static bool read_own_rows(const struct shard *shard, struct source source, struct row_buffer *own, struct error *error)
{
    const struct reader *main_reader = shard->io->relay.reader;
    const int fd = main_reader->fd;
    const off_t resume = lseek(fd, 0, SEEK_CUR);
    lseek(fd, resume - main_reader->offset - main_reader->buffered, SEEK_SET);
    struct reader *reader = reader_open(fd, NULL, 0, error);
    void *block = reader ? record_create(source.type, error) : NULL;
    const bool ok = block && pile_own_rows(shard, source, reader, block, own, error);
    record_destroy(source.type, block);
    reader_free(reader);
    lseek(fd, resume, SEEK_SET);
    return ok;
}

/* A batch is consecutive rows, ending with row `end` - 1. */
static bool meet_batch(struct knn_stream *stream, struct row_buffer *batch, int64_t end, struct error *error)
{
    const bool ok = batch->m.rows == 0 || knn_stream_meet(stream, &batch->m, end - batch->m.rows, error);
    batch->m.rows = 0;
    return ok;
}

static bool is_full(const struct matrix *batch)
{
    return batch->rows >= FEWEST_IN_A_BATCH && matrix_entries(batch) * element_size(batch->type) >= BATCH_BYTES;
}

static bool meet_other_rows(const struct shard *shard, struct source source, const void *block,
                            struct knn_stream *stream, struct error *error)
{
    const int64_t own_end = shard->first + shard->rows, rows = filter_rows(shard->io);
    struct row_buffer batch = {0};
    struct progress progress;
    progress_start(&progress, "comparing rows", rows);
    bool ok = true;
    for (struct matrix view = {0}; ok && filter_next_block(shard->io); progress_add(&progress, view.rows)) {
        const int64_t first = filter_block_start(shard->io);
        ok = view_block(source, block, &view, error) && row_buffer_add(&batch, &view, 0, shard->first - first, error);
        const int64_t end = first + view.rows;
        if (ok && first < shard->first && end >= shard->first)
            ok = meet_batch(stream, &batch, shard->first, error);
        ok = ok && row_buffer_add(&batch, &view, own_end - first, view.rows, error);
        if (ok && (is_full(&batch.m) || end == rows))
            ok = meet_batch(stream, &batch, end, error);
    }
    progress_end(&progress);
    matrix_free(&batch.m);
    return ok;
}

static bool stream_past(struct shard *shard, const struct knn_options *how, const char *name, struct error *error)
{
    const struct source source = {name, strcmp(name, "image") == 0 ? &images_record : &matrix_record};
    const void *block = filter_needs_blocks(shard->io, name, source.type);
    struct row_buffer own = {0};
    struct knn_stream stream = {how, &own.m, shard->first, .edges = &shard->edges};
    bool ok = read_own_rows(shard, source, &own, error);
    if (ok)
        filter_read(shard->io);
    ok = ok && knn_stream_start(&stream, error) && meet_other_rows(shard, source, block, &stream, error);
    matrix_free(&own.m);
    return knn_stream_end(&stream, error) && ok;
}

static bool load_all(struct shard *shard, const struct knn_options *how, const char *from, struct error *error)
{
    const struct matrix *vectors = filter_needs_vectors(shard->io, from);
    filter_read(shard->io);
    return knn_part(vectors, (struct row_set){.first = shard->first, .count = shard->rows}, how, &shard->edges, error);
}

int knn_shard(struct shard *shard, const struct knn_options *how, const char *from)
{
    struct filter *io = shard->io;
    const char *name = filter_vectors_name(io, from);
    shard_makes_graph(shard, how->mutual ? MERGE_MUTUAL : MERGE_LARGEST);
    if (shard->index == 1)
        filter_records_metric(io, shard->graph_name, name, metric_names[how->metric]);
    snprintf(shard->part->connect, sizeof shard->part->connect, "%s", how->connect ? metric_names[how->metric] : "");
    shard->part->connects_on_a_sample = how->approximate;

    struct stat status;
    const bool streams = !how->approximate && !filter_links_pictures(io, name) &&
                         fstat(io->relay.reader->fd, &status) == 0 && S_ISREG(status.st_mode);
    verbose("holding %s", streams ? "only this shard's rows" : "every row");
    struct error error;
    if (!knn_check(how, filter_rows(io), &error) ||
        !(streams ? stream_past(shard, how, name, &error) : load_all(shard, how, from, &error)))
        filter_fail(io, &error);
    return shard_finish(shard);
}
