/* Copying a delimited table byte for byte, with room for more cells at the end of its rows. */
#ifndef SEEP_ROWS_TABLE_COPY_H
#define SEEP_ROWS_TABLE_COPY_H

#include "rows/rows.h"

#include <stdio.h>

/* Whether the rows are of delimited files with one separator, encoding and header. */
bool tables_can_be_copied(const struct rows *rows);

/* Start from {out, rows}. After each call but the last, the caller adds cells, each with a separator before it. */
struct table_copy {
    FILE *out;
    struct rows *rows;
    const struct source_table *source;
    const char *copied; /* the text before this has been written or passed over */
    const char *line_end;
};

/* The titles, and the header if there is one, which is what it returns. */
bool table_copy_header(struct table_copy *copy);

/* Rows must be copied in order. */
bool table_copy_row(struct table_copy *copy, int64_t row, struct error *error);

void table_copy_finish(struct table_copy *copy);

#endif
