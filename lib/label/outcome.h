/* The few lines with which `label` ends: the rows in each class, and anything doubtful. */
#ifndef SEEP_LABEL_OUTCOME_H
#define SEEP_LABEL_OUTCOME_H

#include "estimate/estimate.h"
#include "pool/unlabelled_clusters.h"

/* For the list of records that bundle_read is to keep. */
#define OUTCOME_RECORD_NAMES "F", UNLABELLED_CLUSTERS_RECORD, "id", "trust", "novel", EVIDENCE_RECORD_NAMES

/* All but f may be NULL. */
struct outcome {
    const struct scores *f;
    const struct matrix *clusters;
    const struct labels *y;
    const struct names *ids, *trust;
    const struct matrix *novel;
    double min_confidence;
    struct estimate estimate; /* zero unless outcome_estimate made one */
};

/*
 * Estimate the accuracy if the run allows it. A precision above 0 first sets min_confidence, and fails if the run does
 * not.
 */
bool outcome_estimate(struct outcome *outcome, const struct run_records *run, double precision, struct error *error);

struct row_counts {
    int64_t given, inferred, unsure, unreached, doubtful;
    int64_t novel;
    int64_t *rows, *labels; /* of each class */
    struct unlabelled_clusters clusters;
};

/* Of the first trial. The counts must be freed even if this fails. */
bool outcome_count(const struct outcome *outcome, struct row_counts *counts, struct error *error);
void row_counts_free(struct row_counts *counts);

/* On stderr. */
bool outcome_report(const struct outcome *outcome, struct error *error);

#endif
