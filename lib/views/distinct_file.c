#include "views/distinct_file.h"

#include "base/memory.h"
#include "stream/stored_matrix.h"
#include "views/deduplicate.h"

#include <string.h>

static bool load(struct distinct_file *job, const char *path, bool restores, struct error *error)
{
    struct bundle *bundle = &job->bundle;
    if (!stream_file_open(&job->file, path, true, error))
        return false;
    bundle->contents = job->file.contents;
    for (int64_t i = 0; i < bundle->contents.count; i++) {
        if (restores && is_matrix_of_rows(&bundle->contents.entries[i]))
            continue;
        bundle->values[i] = record_create(record_type_named(bundle->contents.entries[i].type), error);
        if (!bundle->values[i] || !stream_file_load(&job->file, i, bundle->values[i], error))
            return false;
    }
    return true;
}

bool distinct_file_open(struct distinct_file *job, const char *path, bool restores, struct error *error)
{
    *job = (struct distinct_file){0};
    if (!load(job, path, restores, error))
        return strcmp(path, "-") != 0 && FAIL_IN(error, "%s", path);
    return (restores ? restore_copies : deduplicate)(&job->bundle, &job->taken, error);
}

/* A row is taken again only after all before it have been. `uses` counts them, and then tells where each is kept. */
static bool copy_rows(const struct distinct_file *job, struct matrix_pass *pass, int32_t *uses, struct writer *writer,
                      struct error *error)
{
    const int64_t rows = job->bundle.contents.rows;
    for (int64_t i = 0; job->taken && i < rows; i++)
        uses[job->taken[i]]++;
    struct row_buffer block = {0}, kept = {0};
    bool ok = true;
    for (int64_t i = 0, unread = 0; ok && i < rows; i++) {
        const int64_t row = job->taken ? job->taken[i] : i;
        if (row < unread) {
            ok = row_buffer_add(&block, &kept.m, uses[row], uses[row] + 1, error);
        } else {
            ok = matrix_pass_take(pass, row, row + 1, &block, error) &&
                 (uses[row] < 2 || row_buffer_add(&kept, &block.m, block.m.rows - 1, block.m.rows, error));
            uses[row] = (int32_t)kept.m.rows - 1;
            unread = row + 1;
        }
        if (ok && (i + 1 == rows || matrix_entries(&block.m) * element_size(block.m.type) >= BLOCK_BYTES)) {
            record_write_rows(writer, &matrix_record, &block);
            block.m.rows = 0;
        }
    }
    matrix_free(&block.m);
    matrix_free(&kept.m);
    return ok;
}

static bool copy_matrix(const struct distinct_file *job, const char *name, struct writer *writer, struct error *error)
{
    const struct contents *contents = &job->file.contents;
    const int64_t place = contents_find(contents, name);
    struct matrix_pass pass = {.block = &pass.held.m, .reader = stream_file_reader(&job->file, place, error)};
    int32_t *uses = NULL;
    bool ok = pass.reader && record_start_blocks(pass.reader, contents, place, &pass.held, &pass.cursor, error) &&
              ALLOCATE(uses, contents->rows, error);
    if (ok)
        record_write_head(writer, &matrix_record, &pass.held, job->bundle.contents.rows);
    ok = ok && copy_rows(job, &pass, uses, writer, error);
    if (ok)
        record_write_end(writer);
    free(uses);
    matrix_pass_close(&pass);
    return ok;
}

bool distinct_file_write(const struct distinct_file *job, struct writer *writer, struct error *error)
{
    const struct contents *contents = &job->bundle.contents;
    contents_write(writer, contents);
    for (int64_t i = 0; i < contents->count; i++)
        if (job->bundle.values[i])
            record_write(writer, record_type_named(contents->entries[i].type), job->bundle.values[i]);
        else if (!copy_matrix(job, contents->entries[i].name, writer, error))
            return false;
    writer_end_stream(writer);
    return writer_check(writer, error);
}

void distinct_file_close(struct distinct_file *job)
{
    stream_file_close(&job->file);
    bundle_free(&job->bundle);
    free(job->taken);
}
