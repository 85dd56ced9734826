/* The predictions of a run whose answers are known: the labels that were left out, and rows that the user checked. */
#ifndef SEEP_ESTIMATE_EVIDENCE_H
#define SEEP_ESTIMATE_EVIDENCE_H

#include "matrix/matrix.h"
#include "matrix/scores.h"
#include "stream/bundle.h"

/* For the list of records that bundle_read is to keep. */
#define EVIDENCE_RECORD_NAMES "y", "asked", "left-out"

/* How a left-out label came to be given; or that the answer is a check, which the run has not seen. */
enum test_origin { TEST_GIVEN, TEST_PICKED, TEST_RANDOM, TEST_CHECKED, TEST_ORIGINS };

struct test_case {
    double confidence;
    int32_t predicted, actual; /* the second is UNKNOWN for a class that the run lacks */
    enum test_origin origin;
};

/* All but f may be NULL. */
struct run_records {
    const struct scores *f;
    const struct labels *y, *asked;
    const struct matrix *left_out;
    const char *like; /* the file of the saved run from which `extend` labelled these rows */
};

struct run_records run_records_of(const struct bundle *bundle);

/* The checks come last. free(at) ends it, after a failure too. */
struct evidence {
    struct test_case *at;
    int64_t count, capacity;
    bool is_pooled;  /* so that its confidence is meant as a probability */
    bool is_checked; /* the user has checked a sample, and only random rows count */
};

/* There may be none. Fails if there are several trials. O(rows + labels x classes). */
bool evidence_gather(const struct run_records *run, struct evidence *evidence, struct error *error);

/* Keep only the random rows, and add those inferred rows that have a label in `answers`. */
bool evidence_add_checks(struct evidence *evidence, const struct run_records *run, const struct labels *answers,
                         struct error *error);

/* Fails, with the remedy, if there is no test case. */
bool evidence_require(const struct evidence *evidence, struct error *error);

bool has_inferred_rows(const struct run_records *run);

/* The class that was inferred for a row; UNKNOWN if it was given or is unreached. */
static inline int32_t inferred_class(const struct run_records *run, int64_t row)
{
    return run->y && run->y->label[row] != UNKNOWN ? UNKNOWN : scores_best(run->f, 0, row);
}

#endif
