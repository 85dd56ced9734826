#include "extend/answers.h"

#include "base/memory.h"

void answers_free(struct answers *batch)
{
    names_free(&batch->ids);
    labels_free(&batch->y);
    scores_free(&batch->f);
    matrix_free(&batch->novel);
}

bool answers_put(struct writer *writer, const struct answers *batch, int64_t first, int64_t count, struct error *error)
{
    struct answers part = {0};
    int64_t *rows;
    if (!ALLOCATE(rows, count, error))
        return false;
    for (int64_t i = 0; i < count; i++)
        rows[i] = first + i;
    const bool ok = (batch->ids.count == 0 || names_take(&batch->ids, rows, count, &part.ids, error)) &&
                    (!batch->y.trials || labels_take_rows(&batch->y, rows, count, &part.y, error)) &&
                    scores_take_rows(&batch->f, rows, count, &part.f, error) &&
                    (scores_record.is_finite(&part.f) || FAIL(error, "F came out NaN or infinite"));
    if (ok) {
        put_count(writer, 1 + (batch->y.trials > 0));
        scores_record.write(writer, &part.f);
        if (batch->y.trials)
            labels_record.write(writer, &part.y);
        put_names(writer, &part.ids);
        put_bytes(writer, (const uint8_t *)batch->novel.values + first, count);
    }
    answers_free(&part);
    free(rows);
    return ok && writer_check(writer, error);
}

void answers_end(struct writer *writer)
{
    put_count(writer, 0);
    writer_end_record(writer);
}

/* After the last batch, f has no trial. */
static bool get_batch(struct reader *reader, struct answers *batch, struct error *error)
{
    int64_t kind;
    if (!get_count(reader, &kind, 0, 2, "a kind of batch", error))
        return false;
    if (kind == 0)
        return reader_end_record(reader, error);
    return scores_record.read(reader, &batch->f, error) &&
           (kind == 1 ||
            (labels_record.read(reader, &batch->y, error) && scores_check_labels(&batch->f, &batch->y, error))) &&
           get_names(reader, &batch->ids, batch->f.rows, error) &&
           matrix_dense(&batch->novel, batch->f.rows, 1, ELEMENT_U8, error) &&
           get_bytes(reader, batch->novel.values, batch->f.rows, error);
}

/* A pass over every batch that has rows, and the first that there is. */
struct pass {
    const struct answer_source *source;
    struct reader *reader;
    int64_t record, batches, first; /* `first` is the row with which the batch in hand begins */
    struct answers batch;
    struct names classes; /* these four are of the first batch, and the others must agree */
    int64_t leading;
    bool has_ids, has_labels;
    bool failed;
};

static bool check_batch(struct pass *p, struct error *error)
{
    const struct answers *batch = &p->batch;
    if (p->batches++ == 0) {
        p->leading = batch->f.leading;
        p->has_ids = batch->ids.count > 0;
        p->has_labels = batch->y.trials > 0;
        if (!names_copy(&batch->f.classes, &p->classes, error))
            return false;
    }
    return (batch->f.trials == 1 && batch->f.leading == p->leading && batch->f.rows <= p->source->rows - p->first &&
            batch->ids.count == (p->has_ids ? batch->f.rows : 0) && batch->y.trials == p->has_labels &&
            names_equal(&batch->f.classes, &p->classes)) ||
           FAIL_CORRUPT(error, "its answers do not fit together");
}

static bool next_batch(struct pass *p, struct error *error)
{
    p->first += p->batch.f.rows;
    while (!p->failed && p->record < p->source->records) {
        answers_free(&p->batch);
        p->reader = p->reader ? p->reader : p->source->open(p->source->context, p->record, error);
        p->failed = !p->reader || !get_batch(p->reader, &p->batch, error);
        if (!p->failed && p->batch.f.trials == 0) {
            p->source->close(p->reader);
            p->reader = NULL;
            p->record++;
        } else if (!p->failed && (p->batch.f.rows > 0 || p->source->rows + p->batches == 0)) {
            p->failed = !check_batch(p, error);
            return !p->failed;
        }
    }
    p->failed = p->failed ||
                !((p->first == p->source->rows && p->batches > 0) || FAIL_CORRUPT(error, "some rows have no answer"));
    return false;
}

static bool end_pass(struct pass *p)
{
    if (p->reader)
        p->source->close(p->reader);
    answers_free(&p->batch);
    names_free(&p->classes);
    return !p->failed;
}

bool answers_survey(const struct answer_source *source, bool *has_ids, bool *has_labels, struct error *error)
{
    struct pass p = {.source = source};
    next_batch(&p, error);
    *has_ids = p.has_ids;
    *has_labels = p.has_labels;
    return end_pass(&p);
}

enum field { IDS, LABELS, SCORES, CONFIDENCE, REACHED, LEADING_CLASSES, NOVEL };

/* Labels and scores begin alike; see record_labels.c and record_scores.c. */
static void put_field(struct writer *writer, const struct pass *p, enum field field)
{
    const struct answers *batch = &p->batch;
    if (p->batches == 1 && field == SCORES && p->leading)
        put_count(writer, -p->leading);
    if (p->batches == 1 && (field == LABELS || field == SCORES)) {
        put_count(writer, p->source->rows);
        put_count(writer, 1);
        put_names(writer, &p->classes);
    }
    if (p->batches == 1 && field == NOVEL)
        record_write_head(writer, &matrix_record, &batch->novel, p->source->rows);
    switch (field) {
    case IDS:
        put_bytes(writer, batch->ids.text.bytes, batch->ids.text.size);
        break;
    case LABELS:
        PUT_ARRAY(writer, batch->y.label, batch->y.rows);
        break;
    case SCORES:
        PUT_ARRAY(writer, batch->f.score, batch->f.rows * scores_width(&batch->f));
        break;
    case CONFIDENCE:
        PUT_ARRAY(writer, batch->f.confidence, batch->f.rows);
        break;
    case REACHED:
        PUT_ARRAY(writer, batch->f.reached, batch->f.rows);
        break;
    case LEADING_CLASSES:
        PUT_ARRAY(writer, batch->f.class, batch->f.rows * p->leading);
        break;
    case NOVEL:
        record_write_rows(writer, &matrix_record, &batch->novel);
    }
}

/* A pass for each field from `first` to `last`, and the end of the record. */
static bool write_fields(const struct answer_source *source, enum field first, enum field last, struct writer *writer,
                         struct error *error)
{
    for (enum field field = first; field <= last; field++) {
        struct pass p = {.source = source};
        while (!writer->failure && next_batch(&p, error))
            put_field(writer, &p, field);
        if (!end_pass(&p))
            return false;
    }
    (last == NOVEL ? record_write_end : writer_end_record)(writer);
    return writer_check(writer, error);
}

bool answers_write_ids(void *source, struct writer *writer, struct error *error)
{
    struct pass p = {.source = source};
    int64_t bytes = 0;
    while (next_batch(&p, error))
        bytes += p.batch.ids.text.size;
    put_count(writer, p.source->rows);
    put_count(writer, bytes);
    return end_pass(&p) && write_fields(source, IDS, IDS, writer, error);
}

bool answers_write_labels(void *source, struct writer *writer, struct error *error)
{
    return write_fields(source, LABELS, LABELS, writer, error);
}

bool answers_write_scores(void *source, struct writer *writer, struct error *error)
{
    return write_fields(source, SCORES, LEADING_CLASSES, writer, error);
}

bool answers_write_novel(void *source, struct writer *writer, struct error *error)
{
    return write_fields(source, NOVEL, NOVEL, writer, error);
}

bool answers_export(const struct answer_source *source, const struct export *to, const struct prediction_options *how,
                    int64_t *novel, struct error *error)
{
    struct pass p = {.source = source};
    struct export part = *to;
    *novel = 0;
    while (!ferror(to->out) && next_batch(&p, error)) {
        part.ids = p.has_ids ? &p.batch.ids : NULL;
        part.rows_before = p.first;
        p.failed = !export_predictions(&part, &p.batch.f, p.has_labels ? &p.batch.y : NULL, how, error);
        for (int64_t i = 0; i < p.batch.f.rows; i++)
            *novel += ((const uint8_t *)p.batch.novel.values)[i] != 0;
    }
    return end_pass(&p);
}
