/* Selective classification: the least confidence to accept, so that a given share of the accepted rows is right. */
#ifndef SEEP_ESTIMATE_THRESHOLD_H
#define SEEP_ESTIMATE_THRESHOLD_H

#include "estimate/calibration.h"

struct threshold {
    double precision;      /* the share that is wanted */
    double min_confidence; /* infinite if no row can be accepted */
    int64_t rows;          /* accepted, of the inferred ones */
};

/* Fill in each from its precision. O(rows x classes), and a sort of the rows. */
bool thresholds_find(const struct run_records *run, const struct calibration *line, struct threshold *thresholds,
                     int count, struct error *error);

#endif
