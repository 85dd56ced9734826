/* Which of a row's columns to put before a person. */
#ifndef SEEP_ROWS_SHOWN_COLUMNS_H
#define SEEP_ROWS_SHOWN_COLUMNS_H

#include "rows/rows.h"

/* Start from {0}; free(at) ends it. */
struct shown_columns {
    int64_t *at, count, capacity;
};

/* At most this many unless more are asked for. */
enum { USUAL_COLUMNS = 20 };

/*
 * Each of `lists` is a column's name, or a list such as name,3,5-7,last or `all`. If it is NULL or empty, choose
 * them: never the ids, the labels or an embedding, and words before numbers where there are too many.
 */
bool shown_columns_choose(struct rows *rows, const struct names *lists, struct shown_columns *out, struct error *error);

#endif
