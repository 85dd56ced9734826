/* A table in text: delimited, space-aligned or ARFF. seep-formats(5) gives the rules. */
#ifndef SEEP_TABLE_TABLE_H
#define SEEP_TABLE_TABLE_H

#include "table/arff.h"
#include "text/input.h"

/* The names that people give to columns, for cell_is_among. */
#define ID_WORDS "id|ids|name|index|row|key|file|filename|path|image|sample|node|#|"
#define LABEL_WORDS "label|labels|class|classes|target|category|species|"

/* And those of a row of totals. */
#define TOTAL_WORDS "total|totals|sum|grand total|total:|"

enum header {
    HEADER_GUESS,
    HEADER_YES,
    HEADER_NO,
    HEADER_LATER, /* the caller knows its own columns' names, and may call table_take_header */
};

struct table {
    const char *name;
    int64_t width, least; /* a row has `least` cells or more; one fewer than width allows for a trailing separator */
    struct names header;  /* a name for each column, or none */
    struct text_place body;
    const char *end; /* of the text */
    const char *start;
    struct conversion conversion; /* borrowed from the input */
    struct splitter splitter;
    const struct cell *cells; /* the current row: `width` of them */
    int64_t rows;             /* once a frame has read them */
    int64_t titles;           /* lines above the table that were passed over */
    bool is_doubtful;         /* whether the first row is a header was decided on slight evidence */
    bool is_arff;
    struct arff arff;
    /* Rows of empty cells are passed over, unless they start before this. So are all rows from totals on. */
    const char *empty_rows_end, *totals;
};

/*
 * table_layout.c: find the separator, the width and the header from the first hundred rows of decoded text, which the
 * table borrows. expected, which may be NULL, holds names that mark a header. A text without rows gives a width of 0.
 * The table must be freed even if this fails.
 */
bool table_open(struct table *t, const struct input *in, enum header header, const struct names *expected,
                struct error *error);

/* Give notices of what table_open passed over or guessed. */
void table_tell(const struct table *t);

/* Move to the next row. False at the end and on failure, which table_failed tells apart and which lasts. */
bool table_next(struct table *t, struct error *error);

static inline bool table_failed(const struct table *t)
{
    return t->splitter.failed;
}

/* A cell of the current row; empty past the table's width. */
static inline struct cell table_cell(const struct table *t, int64_t column)
{
    return column < t->width ? t->cells[column] : (struct cell){"", 0};
}

/* Is it one column of sentences, which is never split? Without a header, that is a file with a document a line. */
static inline bool table_is_sentences(const struct table *t)
{
    return t->splitter.separator == NO_SEPARATOR;
}

/* From now on a row of empty cells, as pandas writes when all are missing, is a row if data follows it. */
void table_keep_empty_rows(struct table *t);

void table_rewind(struct table *t);

/* Make the current row the header, so that the body starts after it. */
bool table_take_header(struct table *t, struct error *error);

/* Does the first column lack a name, as the index of pandas and R does? */
static inline bool table_has_index(const struct table *t)
{
    return t->header.count > 1 && !*names_at(&t->header, 0);
}

/* The first column whose name is among words, or -1. */
int64_t table_column(const struct table *t, const char *words);

/* No fewer than the rows that start from one line start up to another. */
int64_t table_most_rows(const struct table *t, const char *from, const char *to);

/* What splitter.row.line counts: lines, or the rows or items of a file that was converted. */
static inline const char *table_unit(const struct table *t)
{
    return t->conversion.unit ? t->conversion.unit : "line";
}

/* Put the file and the current line before the message. */
void table_locate(const struct table *t, struct error *error);
#define FAIL_AT(table, error, ...) (error_set(error, __VA_ARGS__), table_locate(table, error), false)

/* Replace the text of a table with one whose rows are its columns. Titles are left out. Linear. */
bool table_transpose(struct input *in, struct error *error);

void table_free(struct table *t);

#endif
