/* A matrix record whose rows are read in passes: from memory or, if it is long, from a temporary file. */
#ifndef SEEP_STREAM_STORED_MATRIX_H
#define SEEP_STREAM_STORED_MATRIX_H

#include "matrix/row_buffer.h"
#include "stream/record.h"

struct stored_matrix {
    const struct matrix *whole; /* NULL if it is in the spool */
    struct writer *spool;
    const struct contents *contents;
    int64_t place;
};

/* One pass, in the order of the rows. */
struct matrix_pass {
    const struct matrix *block;
    struct reader *reader;
    struct block_cursor cursor;
    struct row_buffer held;
};

/* It can be closed after a failure too. */
bool matrix_pass_open(struct matrix_pass *pass, const struct stored_matrix *m, struct error *error);
void matrix_pass_close(struct matrix_pass *pass);

/* Append the rows from..to, none of which may lie before those last taken. */
bool matrix_pass_take(struct matrix_pass *pass, int64_t from, int64_t to, struct row_buffer *out, struct error *error);

/* At least one row, in any order. One pass. */
bool stored_matrix_take_rows(const struct stored_matrix *m, const int64_t *rows, int64_t count, struct matrix *out,
                             struct error *error);

#endif
