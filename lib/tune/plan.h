/* A pipeline from a stream's features to its class scores. */
#ifndef SEEP_TUNE_PLAN_H
#define SEEP_TUNE_PLAN_H

#include "base/buffer.h"
#include "code/scaling.h"
#include "code/spectral.h"
#include "knn/knn.h"
#include "knn/reweight.h"
#include "vision/hog.h"

struct plan {
    const char *finding; /* what the rows were taken for, in words */
    bool describes;
    struct hog_options hog;
    struct scaling scaling;
    struct spectral_options code; /* none if its rank is 0 */
    bool builds_graph, only_bridges;
    struct knn_options knn;
    struct reweight_options weights;
    bool propagates, balances;
};

/* Add the commands, each after "seep " and joined by " | ". No word of them needs quoting. */
void plan_spell(const struct plan *plan, struct buffer *line);

#endif
