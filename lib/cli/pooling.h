/* The life of a command that makes F by a pool of learners, be it of one. Nothing here returns on failure. */
#ifndef SEEP_CLI_POOLING_H
#define SEEP_CLI_POOLING_H

#include "cli/filter.h"

struct pooling {
    struct names learners; /* each as learner_parse takes it */
    const char *sizes;
    int64_t seed;
    bool records_learners; /* for tune */
    bool only_records;     /* and labels nothing */
    bool keeps_all_scores;
};

/* Read the stream, label it and write it. Returns the exit status. */
int pooling_run(struct filter *io, const struct pooling *how);

/* The same for one method on the stream's vectors, or on the record `from`. */
int pooling_run_one(struct filter *io, const char *method, const char *from, int64_t seed);

#endif
