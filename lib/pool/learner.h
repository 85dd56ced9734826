/* One member of a pool: a method, and the view or graph that it learns from. */
#ifndef SEEP_POOL_LEARNER_H
#define SEEP_POOL_LEARNER_H

#include "classify/classifier.h"
#include "matrix/limits.h"
#include "propagate/propagation.h"
#include "stream/stored_matrix.h"

enum { MOST_LEARNERS = 32 };

/* Where tune puts the neighbour graph of the features when W is a graph that the user gave. */
#define FEATURES_GRAPH "W-features"

enum graph_method { NOT_ON_A_GRAPH, BY_POISSON, BY_DIFFUSION };

struct learner {
    const struct classifier *classifier; /* NULL if it works on a graph */
    enum graph_method method;
    char record[NAME_SIZE];
    double prior; /* its head start over the others, in nats of left-out likelihood */

    /* The caller fills in a view, or a graph and room for its network. Learners on one record share them. */
    const struct stored_matrix *view;
    const struct graph *graph; /* only in the first of those */
    struct network *net;
    bool is_transductive; /* it rests on a graph, and so cannot score new rows */
};

/* From METHOD:RECORD or METHOD:RECORD=PRIOR. */
bool learner_parse(const char *text, struct learner *learner, struct error *error);

const char *learner_method(const struct learner *learner);

static inline bool learner_is_second_round(const struct learner *learner)
{
    return learner->classifier && learner->classifier->is_second_round;
}

#endif
