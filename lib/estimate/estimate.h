/* How many of the inferred rows are right, without the truth. See seep-estimate(1). */
#ifndef SEEP_ESTIMATE_ESTIMATE_H
#define SEEP_ESTIMATE_ESTIMATE_H

#include "estimate/calibration.h"

/* The share of some rows that is right, with a 90% interval. Without rows the rest is 0. */
struct accuracy {
    int64_t rows;
    double share, low, high;
};

/* How the test cases came out. */
struct test_result {
    int64_t cases, random, right;
    double by_chance; /* so many would be right if the same predictions were shuffled */
    bool beats_chance;
};

struct estimate {
    struct calibration line;
    struct accuracy overall;
    struct test_result tests;
};

/* Of the inferred rows with at least this confidence. Fails without a test case. O(rows x classes). */
bool estimate_accuracy(const struct run_records *run, const struct evidence *evidence, double min_confidence,
                       struct estimate *estimate, struct error *error);

struct class_estimate {
    struct accuracy accuracy; /* of the rows that were inferred to be of the class */
    double members;           /* how many of all the inferred rows truly are */
};

/* `classes` has a zeroed entry for each. */
bool estimate_classes(const struct run_records *run, const struct evidence *evidence, const struct calibration *line,
                      struct class_estimate *classes, struct error *error);

#endif
