#include "extend/batches.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "picture/picture_file.h"
#include "stream/row_reader.h"

/* A batch has so many values of its widest kind, within these rows. The saved model is unpacked again for each. */
enum { BATCH_VALUES = 1 << 22, FEWEST_ROWS = 16, MOST_BATCH_ROWS = 16384 };

/* A text makes about so many features. */
enum { VALUES_OF_A_TEXT = 1024 };

/* What pack makes of a user's rows, and then what goes into the answers. */
enum { X, IMAGE, TEXT, ID, Y, RECORDS };
static const char *const record_names[] = {"X", "image", "text", "id", "y"};

struct batching {
    const struct extend_job *job;
    struct extension extension;
    struct row_reader readers[RECORDS]; /* without a type for a record that is absent */
    struct fit *fit;
    struct names *columns;
    int64_t *rows; /* of the batch in hand */
    int64_t novel, unreached;
    struct buffer first_novel; /* its id */
};

static bool open_reader(const struct stream_file *input, int record, struct row_reader *reader, struct error *error)
{
    const struct record_type *const types[] = {&matrix_record, &images_record, &names_record, &names_record,
                                               &labels_record};
    const int64_t place = contents_find(&input->contents, record_names[record]);
    *reader = (struct row_reader){0};
    if (place < 0)
        return true;
    const bool is_linked = record == IMAGE && record_type_named(input->contents.entries[place].type) == &names_record;
    return (is_linked || record_check_type(&input->contents, place, types[record], error)) &&
           row_reader_open(reader, input, place, error);
}

static bool load_if_there(const struct stream_file *input, const char *name, const struct record_type *type,
                          void **value, struct error *error)
{
    const int64_t place = contents_find(&input->contents, name);
    return place < 0 || (record_check_type(&input->contents, place, type, error) &&
                         (*value = record_create(type, error)) && stream_file_load(input, place, *value, error));
}

/* Raise `values` to the size of the stream's first row in this record. */
static bool measure_first_row(const struct stream_file *input, int record, int64_t *values, struct error *error)
{
    struct row_reader reader;
    struct picture_file file = {0};
    bool ok = open_reader(input, record, &reader, error);
    void *row = ok && reader.type && input->contents.rows > 0 ? record_create(reader.type, error) : NULL;
    ok = ok && (!row || row_reader_take(&reader, (int64_t[]){0}, 1, row, error));
    if (ok && row && reader.type == &names_record && record == IMAGE)
        ok = picture_files_at(row, 0, &file, error);
    if (ok && row)
        *values = max64(*values, record == X                     ? matrix_entries(row)
                                 : record == TEXT                ? VALUES_OF_A_TEXT
                                 : reader.type == &images_record ? ((const struct images *)row)->value_count
                                                                 : image_size(file.shape));
    if (row)
        record_destroy(reader.type, row);
    row_reader_close(&reader);
    return ok;
}

static bool choose_batch(const struct extend_job *job, int64_t *rows, struct error *error)
{
    const struct matrix *vectors = &job->run->vectors;
    int64_t values = max64(1 + job->run->f->classes.count, matrix_entries(vectors) / max64(vectors->rows, 1));
    for (int record = X; record <= TEXT; record++)
        if (!measure_first_row(job->input, record, &values, error))
            return false;
    *rows = max64(FEWEST_ROWS, min64(MOST_BATCH_ROWS, BATCH_VALUES / values));
    return true;
}

static bool read_batch(struct batching *b, int64_t count, struct bundle *rows, struct answers *answers,
                       struct error *error)
{
    for (int record = X; record < RECORDS; record++) {
        struct row_reader *reader = &b->readers[record];
        if (!reader->type)
            continue;
        void *value = record == ID  ? &answers->ids
                      : record == Y ? (void *)&answers->y
                                    : bundle_add(rows, record_names[record], reader->type, ROW_AXIS, error);
        if (!value || !row_reader_take(reader, b->rows, count, value, error))
            return false;
    }
    return true;
}

/* With many classes and rows, each row keeps only its leading scores, as in a run. */
static bool keep_leading(struct scores *f, int64_t all_rows, struct error *error)
{
    const int64_t leading = scores_worth_keeping(all_rows, f->classes.count);
    if (!leading)
        return true;
    struct scores all = *f;
    double *scratch = NULL;
    const bool ok = scores_create_leading(f, all.rows, 1, &all.classes, leading, error) &&
                    ALLOCATE(scratch, all.classes.count, error);
    for (int64_t i = 0; ok && i < all.rows; i++) {
        scores_set_row(f, 0, i, scores_row(&all, 0, i), scratch);
        f->confidence[i] = all.confidence[i];
        f->reached[i] = all.reached[i];
    }
    scores_free(&all);
    free(scratch);
    return ok;
}

static bool answer_batch(struct batching *b, int64_t first, int64_t count, struct writer *writer, struct error *error)
{
    const struct extend_job *job = b->job;
    const int64_t from = max64(job->first - first, 0), to = min64(job->first + job->rows - first, count);
    struct bundle rows = {.contents.rows = count};
    struct answers answers = {0};
    for (int64_t i = 0; i < count; i++)
        b->rows[i] = first + i;
    bool ok = read_batch(b, count, &rows, &answers, error);
    if (ok && !(saved_run_adopt(job->run, b->fit, b->columns, &rows, error) &&
                extend_labels(&b->extension, &rows, &answers, error)))
        ok = first > 0 && FAIL_IN(error, "among the rows after number %" PRId64, first);
    ok = ok && keep_leading(&answers.f, job->input->contents.rows, error) &&
         answers_put(writer, &answers, from, to - from, error);
    for (int64_t i = from; ok && i < to; i++) {
        struct row_number number;
        if (((const uint8_t *)answers.novel.values)[i] && b->novel++ == 0)
            buffer_print(&b->first_novel, "%s", row_id(&answers.ids, answers.ids.count ? i : first + i, &number));
        b->unreached += !answers.f.reached[i];
    }
    answers_free(&answers);
    bundle_free(&rows);
    return ok;
}

/* The last bit of a matrix product depends on a row's place in it, so every range is cut at the same rows. */
static bool answer_all(struct batching *b, int64_t size, struct writer *writer, struct error *error)
{
    const struct extend_job *job = b->job;
    struct progress progress;
    progress_start(&progress, "labelling", job->rows + size);
    int64_t first = job->first - job->first % size;
    bool ok;
    do {
        ok = answer_batch(b, first, min64(size, job->input->contents.rows - first), writer, error);
        progress_add(&progress, size);
        first += size;
    } while (ok && first < job->first + job->rows);
    progress_end(&progress);
    if (!ok)
        return false;
    answers_end(writer);
    novelty_report(b->novel, job->rows, buffer_text(&b->first_novel));
    if (b->unreached)
        notice("%" PRId64 " row%s unreached by any label", b->unreached, b->unreached == 1 ? " is" : "s are");
    return writer_check(writer, error);
}

bool extend_in_batches(const struct extend_job *job, struct writer *writer, struct error *error)
{
    struct batching b = {.job = job};
    void *fit = NULL, *columns = NULL;
    int64_t size;
    bool ok = load_if_there(job->input, "fit", &fit_record, &fit, error) &&
              load_if_there(job->input, "columns", &names_record, &columns, error) && choose_batch(job, &size, error) &&
              ALLOCATE(b.rows, size, error);
    b.fit = fit;
    b.columns = columns;
    for (int record = X; ok && record < RECORDS; record++)
        ok = open_reader(job->input, record, &b.readers[record], error);
    ok = ok && extension_open(&b.extension, job->run, error) && answer_all(&b, size, writer, error);
    extension_close(&b.extension);
    for (int record = X; record < RECORDS; record++)
        row_reader_close(&b.readers[record]);
    record_destroy(&fit_record, fit);
    record_destroy(&names_record, columns);
    buffer_free(&b.first_novel);
    free(b.rows);
    return ok;
}
