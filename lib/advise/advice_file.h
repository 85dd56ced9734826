/* Advice as CSV that a person can fill in and pack reads back as labels. seep-suggest(1) gives the columns. */
#ifndef SEEP_ADVISE_ADVICE_FILE_H
#define SEEP_ADVISE_ADVICE_FILE_H

#include "advise/advice.h"
#include "matrix/scores.h"
#include "rows/rows.h"

/* pack tells a random sample by its empty scores, and an audit by the column `given`. */
enum advice_kind { ADVICE_PICKED, ADVICE_RANDOM, ADVICE_AUDIT };

struct advice_file {
    enum advice_kind kind;
    const struct labels *y; /* may be NULL if no row has a class; the other pointers may always be */
    const struct scores *f;
    const struct matrix *left_out; /* the scores that known rows got without their labels */
    struct row_records records;
    const struct names *show; /* for shown_columns_choose */
};

/* Fails before it has written anything if a file that holds the rows is gone or has changed. */
bool advice_file_write(FILE *out, const struct advice_file *file, const struct advice *advice, struct error *error);

#endif
