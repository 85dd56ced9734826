/* What extend says of new rows, as a record of batches: in a shard, or in a temporary file until all are done. */
#ifndef SEEP_EXTEND_ANSWERS_H
#define SEEP_EXTEND_ANSWERS_H

#include "export/export.h"
#include "stream/record.h"

/* The name of the record, and of its type. */
#define ANSWERS_RECORD "answers"

/* Of consecutive rows. */
struct answers {
    struct names ids; /* none if the rows go by their numbers */
    struct labels y;  /* has no trial if the rows came without labels */
    struct scores f;
    struct matrix novel;
};

void answers_free(struct answers *batch);

/* Write `count` rows from `first` as a batch. The record is some batches, at least one, and then answers_end. */
bool answers_put(struct writer *writer, const struct answers *batch, int64_t first, int64_t count, struct error *error);
void answers_end(struct writer *writer);

/* Records that follow one another, and can be read again and again. */
struct answer_source {
    int64_t records, rows;
    /* A reader at the start of one, or NULL; and the end of it. */
    struct reader *(*open)(void *context, int64_t record, struct error *error);
    void (*close)(struct reader *reader);
    void *context;
};

/* Whether the rows have ids and labels. */
bool answers_survey(const struct answer_source *source, bool *has_ids, bool *has_labels, struct error *error);

/* Each writes a whole record of all the rows, holding a batch at a time. The first argument is the source. */
bool answers_write_ids(void *source, struct writer *writer, struct error *error);
bool answers_write_labels(void *source, struct writer *writer, struct error *error);
bool answers_write_scores(void *source, struct writer *writer, struct error *error);
bool answers_write_novel(void *source, struct writer *writer, struct error *error);

/* The predictions as a table, likewise. */
bool answers_export(const struct answer_source *source, const struct export *to, const struct prediction_options *how,
                    int64_t *novel, struct error *error);

#endif
