/* Label every row by several learners, which the known labels weigh. See seep-pool(1). */
#ifndef SEEP_POOL_POOL_H
#define SEEP_POOL_POOL_H

#include "matrix/fit.h"
#include "pool/learner.h"
#include "propagate/balance.h"

struct pool_options {
    const struct learner *learners;
    int count;
    enum size_rule size_rule;
    const double *sizes; /* of y's classes, for SIZES_GIVEN */
    int64_t seed;
    bool keeps_all_scores; /* even with many rows and classes */
};

/* Empty values to fill. */
struct pool_result {
    struct scores *f;
    struct matrix *left_out;
    struct names *trust;
    struct fit *model;       /* of the first trial */
    struct matrix *clusters; /* likewise; NULL without a graph */
};

/* Each trial uses only its own labels. Linear in the rows, and past a few thousand in the labels too. */
bool pool_learners(const struct labels *y, const struct pool_options *how, struct pool_result result,
                   struct error *error);

#endif
