/* Some rows of a record, without the rest in memory. Scores, graphs and labels of several trials are loaded whole. */
#ifndef SEEP_STREAM_ROW_READER_H
#define SEEP_STREAM_ROW_READER_H

#include "stream/stream_file.h"

struct row_reader {
    const struct record_type *type;
    const char *name;
    struct reader *reader;      /* NULL if `held` is the whole record */
    void *held;                 /* the block in hand; of labels, the classes */
    struct block_cursor cursor; /* `next` is the first row that has not been read */
    struct buffer text;         /* of one name */
};

/* For a record with a row axis, of a type that has take_rows. It can be closed after a failure too. */
bool row_reader_open(struct row_reader *rows, const struct stream_file *file, int64_t place, struct error *error);
void row_reader_close(struct row_reader *rows);

/* Fill an empty value from record_create. The rows ascend, within a call and from one call to the next. */
bool row_reader_take(struct row_reader *rows, const int64_t *wanted, int64_t count, void *out, struct error *error);

#endif
