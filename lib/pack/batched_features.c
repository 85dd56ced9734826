#include "pack/batched_features.h"

#include "base/report.h"
#include "pack/file_batches.h"
#include "singlecell/assay.h"
#include "stream/record.h"
#include "stream/spool.h"

struct batch_reading {
    struct dataset *data;
    struct batched_features *features;
    int64_t batch_rows, unseen;
    struct pack_options how;
};

static bool needs_double(enum element type)
{
    return element_working_type(type) == ELEMENT_F64 || type == ELEMENT_I32 || type == ELEMENT_U32;
}

static bool start_features(struct batch_reading *r, struct dataset *first, struct error *error)
{
    struct batched_features *f = r->features;
    f->shape = (struct matrix){.columns = first->x.columns, .type = first->x.type};
    f->is_sparse = matrix_is_sparse(&first->x);
    r->data->index_from_zero = first->index_from_zero;
    r->data->fit = first->fit;
    first->fit = (struct fit){0};
    r->how.ignores_index = first->ids.count == 0;
    r->how.like_fit = &r->data->fit;
    return names_copy(&first->columns, &r->data->columns, error) &&
           names_copy(&first->other_ids, &r->data->other_ids, error) &&
           (!first->x.values || (f->x = spool_open(error))) &&
           (first->text.count == 0 || (f->text = spool_open(error)));
}

static bool check_alike(const struct batch_reading *r, const struct dataset *batch, struct error *error)
{
    const struct batched_features *f = r->features;
    if (!f->x != !batch->x.values || !f->text != !batch->text.count || f->shape.columns != batch->x.columns ||
        f->is_sparse != matrix_is_sparse(&batch->x))
        return FAIL(error, "its rows differ in kind, width or sparseness from those before");
    return f->rows == 0 || !r->data->ids.count == !batch->ids.count ||
           FAIL(error, "only some of the rows have ids; give --id-column, or --ignore that column");
}

static bool append_names(const struct names *more, struct names *all, struct error *error)
{
    for (int64_t i = 0; i < more->count; i++)
        if (!names_add(all, names_at(more, i), error))
            return false;
    return true;
}

/* Once any file has brought labels, every row has one, which may be empty. */
static bool pad_labels(struct names *labels, int64_t rows, struct error *error)
{
    while (labels->count < rows)
        if (!names_add(labels, "", error))
            return false;
    return true;
}

static bool add_batch(struct batch_reading *r, struct dataset *batch, struct error *error)
{
    struct batched_features *f = r->features;
    struct names *labels = &r->data->own_labels;
    if (batch->images.count > 0 || batch->files.count > 0 || batch->documents.count > 0 || assay_began_fit(&batch->fit))
        return FAIL(error, "--batch reads rows of numbers or of text, and not pictures, folders or single-cell files");
    if (f->rows + batch->rows > MOST_ROWS)
        return FAIL(error, "there are more rows than the limit of %d", MOST_ROWS);
    if ((f->batches++ == 0 && !start_features(r, batch, error)) || !check_alike(r, batch, error))
        return false;
    if (batch->x.type != f->shape.type)
        f->shape.type = needs_double(batch->x.type) || needs_double(f->shape.type) ? ELEMENT_F64 : ELEMENT_F32;
    if (f->x)
        record_write(f->x, &matrix_record, &batch->x);
    if (f->text)
        record_write(f->text, &names_record, &batch->text);
    const int64_t before = f->rows;
    f->text_bytes += batch->text.text.size;
    r->data->rows = f->rows += batch->rows;
    r->unseen += batch->unseen_cells;
    return (!f->x || writer_check(f->x, error)) && (!f->text || writer_check(f->text, error)) &&
           append_names(&batch->ids, &r->data->ids, error) &&
           (labels->count + batch->own_labels.count == 0 ||
            (pad_labels(labels, before, error) && append_names(&batch->own_labels, labels, error) &&
             pad_labels(labels, f->rows, error)));
}

static bool read_file(struct batch_reading *r, const char *word, struct error *error)
{
    const enum header header = r->how.header;
    struct file_batches file;
    bool ok = file_batches_open(&file, word, error);
    while (ok && !file.at_end) {
        struct source source;
        struct dataset batch = {0};
        ok = file_batches_next(&file, r->batch_rows, &source, error) &&
             dataset_read_features(&batch, &source, (char *[]){NULL}, &r->how, error) &&
             (add_batch(r, &batch, error) || FAIL_IN(error, "%s", file.name));
        if (file.batches == 1 && batch.first_line > 0) {
            file.head_lines = batch.first_line - 1;
            r->how.header = batch.has_header ? HEADER_YES : HEADER_NO;
        }
        r->how.lines |= ok && file.cut == CUT_TEXT && batch.first_line == 0;
        source_free(&source);
        dataset_free(&batch);
        report_quietly(true);
    }
    r->how.header = header;
    file_batches_close(&file);
    return ok;
}

bool dataset_read_batches(struct dataset *data, struct batched_features *features, char *const *words,
                          int64_t batch_rows, const struct pack_options *how, bool is_quiet, struct error *error)
{
    struct batch_reading r = {data, features, batch_rows, .how = *how};
    r.how.keep_rows = KEEP_NEVER;
    bool ok = true;
    for (; ok && *words; words++)
        ok = read_file(&r, *words, error);
    report_quietly(is_quiet);
    if (ok && r.unseen > 0 && features->batches > 1)
        notice("warning: left %" PRId64 " cell%s as zeros, being of a category new to %s", r.unseen, plural(r.unseen),
               how->like ? "--like"
                         : "the first batch; pack some rows from all over the data, and name that with --like");
    return ok;
}

static bool copy_matrix(const struct matrix *batch, enum element type, struct writer *writer, struct error *error)
{
    struct matrix wider = {0};
    const bool ok = batch->type == type || matrix_convert(batch, type, &wider, error);
    if (ok)
        record_write_rows(writer, &matrix_record, batch->type == type ? batch : &wider);
    matrix_free(&wider);
    return ok;
}

static bool copy_batches(const struct batched_features *f, const struct record_type *type, struct writer *writer,
                         struct error *error)
{
    struct contents spooled = {0};
    struct reader *reader = reader_open_at((type == &names_record ? f->text : f->x)->fd, 0, error);
    bool ok = reader && contents_add(&spooled, "batch", type->name, NO_ROW_AXIS, error);
    for (int64_t b = 0; ok && b < f->batches && !writer->failure; b++) {
        void *batch = record_create(type, error);
        ok = batch && record_read(reader, &spooled, 0, batch, error) &&
             (type == &names_record || copy_matrix(batch, f->shape.type, writer, error));
        if (ok && type == &names_record)
            put_bytes(writer, ((const struct names *)batch)->text.bytes, ((const struct names *)batch)->text.size);
        record_destroy(type, batch);
    }
    reader_free(reader);
    return ok;
}

bool batched_features_write_x(void *features, struct writer *writer, struct error *error)
{
    const struct batched_features *f = features;
    struct matrix shape = f->shape;
    int64_t no_entries = 0;
    shape.start = f->is_sparse ? &no_entries : NULL;
    record_write_head(writer, &matrix_record, &shape, f->rows);
    const bool ok = copy_batches(f, &matrix_record, writer, error);
    record_write_end(writer);
    return ok;
}

bool batched_features_write_text(void *features, struct writer *writer, struct error *error)
{
    const struct batched_features *f = features;
    put_count(writer, f->rows);
    put_count(writer, f->text_bytes);
    const bool ok = copy_batches(f, &names_record, writer, error);
    writer_end_record(writer);
    return ok;
}

void batched_features_free(struct batched_features *features)
{
    spool_close(features->x);
    spool_close(features->text);
    *features = (struct batched_features){0};
}
