/* Cells gathered a row at a time, in any order within the row, and turned into CSV for the table reader. */
#ifndef SEEP_IMPORT_GRID_H
#define SEEP_IMPORT_GRID_H

#include "matrix/names.h"
#include "text/cell.h"
#include "text/input.h"

struct grid_span {
    int64_t start, length;
};

struct grid_row {
    int64_t end, commas; /* in `text`, which holds a row up to its last cell that is not empty */
    int64_t place;
};

/* Start from {.file_size = ...}. The CSV may outgrow the file only as far as compressed data may. */
struct grid {
    int64_t file_size;
    int64_t width, margin; /* the first `margin` columns are empty so far */
    struct names header;   /* the caller's to fill, or empty */
    struct grid_row *rows;
    int64_t count, capacity;
    struct buffer text;
    struct grid_span *spans; /* of the current row's cells in `staged` */
    int64_t span_count, span_capacity;
    struct buffer staged;
};

/* Fails past a limit, and if the cell already has a text. */
bool grid_put(struct grid *grid, int64_t column, struct cell text, struct error *error);

/* `place` is what messages call the row: its line or number in the file. */
bool grid_end_row(struct grid *grid, int64_t place, struct error *error);

/* Replace the input with the CSV, without the first `left` columns, which must be empty. */
bool grid_finish(const struct grid *grid, int64_t left, struct conversion how, struct input *in, struct error *error);

void grid_free(struct grid *grid);

#endif
