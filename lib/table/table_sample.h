/* The first rows of delimited text, from which its layout is judged. */
#ifndef SEEP_TABLE_TABLE_SAMPLE_H
#define SEEP_TABLE_TABLE_SAMPLE_H

#include "matrix/names.h"
#include "text/splitter.h"

enum {
    SAMPLE_ROWS = 100,
    SAMPLE_BYTES = 1 << 20, /* of very wide rows, a few are enough */
};

struct sample_row {
    struct text_place start, end;
    int64_t first, count;   /* its cells, in the sample's list */
    int64_t used;           /* without the empty ones at the end */
    int64_t numbers, words; /* how many are of each kind */
};

struct sample {
    char separator;
    int64_t width, votes;   /* the usual number of cells, and how many rows have it */
    int64_t numbers, words; /* over all its rows */
    bool cut_short;         /* by a row that could not be split */
    struct sample_row rows[SAMPLE_ROWS];
    int64_t count;
    struct names cells;
};

/* Sample the text with the separator that splits it most evenly, or with `separator` if that is not 0. */
bool sample_take(struct sample *sample, struct text_place from, char separator, struct error *error);

/* Empty past the end of the row. */
struct cell sample_cell(const struct sample *sample, int64_t row, int64_t column);

void sample_free(struct sample *sample);

#endif
