/* A ranked list of rows for the user to look at: what suggest and audit conclude. */
#ifndef SEEP_ADVISE_ADVICE_H
#define SEEP_ADVISE_ADVICE_H

#include "matrix/labels.h"

#include <stdio.h>

struct advice_row {
    int64_t row;
    int32_t label, suggested; /* classes, or UNKNOWN */
    double score;
};

/* Best first. Start from {0}; free(at) ends it. */
struct advice {
    struct advice_row *at;
    int64_t count;
};

/* Fails if y, which may be NULL, holds the several trials of an experiment. */
bool check_one_trial(const struct labels *y, struct error *error);

/*
 * As CSV that pack reads back as labels. ids may be NULL, and y too if no row has a class.
 * An audit gets the column `given`, by which pack tells a label that was emptied from a row that was skipped.
 */
void advice_write(FILE *out, const struct advice *advice, const struct names *ids, const struct labels *y,
                  bool is_audit);

#endif
