/* A run's rows as the user saw them: the cells of a table, a text, or the path of a picture. */
#ifndef SEEP_ROWS_ROWS_H
#define SEEP_ROWS_ROWS_H

#include "stream/bundle.h"
#include "table/table_note.h"

/* For the list of records that bundle_load is to keep. */
#define ROW_RECORD_NAMES "id", "text", "file", SOURCE_RECORD, SOURCE_ROW_RECORD, SOURCE_FILE_RECORD

/* Borrowed. Any may be NULL. */
struct row_records {
    int64_t count;
    const struct names *ids, *text, *pictures, *source, *source_rows, *documents;
};

struct row_records row_records_of(const struct bundle *bundle);

/* With ROWS_UNKNOWN, as for an array, there are no columns. A text has the column `text`, and a picture `file`. */
enum rows_kind { ROWS_UNKNOWN, ROWS_TABLE, ROWS_TEXT, ROWS_PICTURES };

struct source_table {
    struct table_note note;
    struct input in;
    struct table table;
    int64_t first_row;
    int64_t *offset; /* of each row in the text */
    int64_t *column; /* its own number for each of the rows' columns, or -1 */
};

struct rows {
    struct row_records records;
    enum rows_kind kind;
    struct names columns; /* without a header, their numbers */
    struct source_table *tables;
    int64_t table_count, table_rows;
};

/*
 * Linear in the tables, which stay in memory. Fails, naming the file, if one that is needed is gone or has changed.
 * The rows must be freed even then.
 */
bool rows_open(struct rows *rows, const struct row_records *records, struct error *error);

/* Replace `cells` with the row's, one for each column. Fails on a picture that is gone or has changed. Not reentrant.
 */
bool rows_read(struct rows *rows, int64_t row, struct names *cells, struct error *error);

/* The table that has the row, standing at it; or NULL. */
struct source_table *rows_seek(struct rows *rows, int64_t row, struct error *error);

/* The absolute path of a row that is a file of its own, or NULL with a message. */
const char *rows_path(const struct row_records *records, int64_t row, struct error *error);

void rows_free(struct rows *rows);

#endif
