/* Delimited text, a row of cells at a time. */
#ifndef SEEP_TEXT_SPLITTER_H
#define SEEP_TEXT_SPLITTER_H

#include "base/buffer.h"
#include "text/cell.h"

enum { MOST_CELLS = 2000000 }; /* in a row */

struct text_place {
    const char *at; /* the start of a line, in text that ends in a NUL */
    int64_t line;
};

/* As a separator: a row is one cell, in quotes or not, and no line is a remark. */
#define NO_SEPARATOR '\n'

/* Start from {.next = ..., .separator = ...}. The separator ' ' stands for any run of spaces and tabs. */
struct splitter {
    struct text_place row, next;
    char separator;
    bool failed;
    struct cell *cells; /* valid until the next row */
    int64_t count, capacity;
    struct buffer unquoted;
};

/*
 * Split the next row that is not blank or a remark. Padding outside quotes is dropped.
 * Returns false at the end, and on bad quotes or past a limit, which set `failed`; row.line says where.
 */
bool splitter_next(struct splitter *s, struct error *error);

/* Move to the next line that is not blank, and begin an empty row there. False at the end. */
bool splitter_begin_row(struct splitter *s);

bool splitter_add(struct splitter *s, struct cell cell, struct error *error);

/* Point the cells, which have only their lengths, at their texts, which lie one after another in `unquoted`. */
void splitter_point(struct splitter *s);

/* How many cells there are, without the empty ones at the end. */
int64_t splitter_used(const struct splitter *s);

/* What follows the quote that closes the one at `open`, or NULL. */
const char *quoted_cell_end(const char *open);

/* Does the line open with # or %? It is a remark if a blank, another mark or nothing follows. */
bool line_is_marked(const char *line);
bool line_is_remark(const char *line);

void splitter_free(struct splitter *s);

#endif
