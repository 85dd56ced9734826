/* A ranked list of rows for the user to look at: what suggest and audit conclude. */
#ifndef SEEP_ADVISE_ADVICE_H
#define SEEP_ADVISE_ADVICE_H

#include "matrix/scores.h"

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

/* For qsort: by falling score, and then by row. */
int advice_best_first(const void *left, const void *right);

/* Fails if y, which may be NULL, holds the several trials of an experiment. */
bool check_one_trial(const struct labels *y, struct error *error);

/* By the record `asked`, which may be NULL. */
bool row_is_skipped(const struct labels *asked, int64_t row);

/* A uniform sample of up to `count` of the rows that have no label and were not skipped. y, asked and f may be NULL. */
bool advice_draw(int64_t rows, const struct labels *y, const struct labels *asked, const struct scores *f,
                 int64_t count, int64_t seed, struct advice *out, struct error *error);

#endif
