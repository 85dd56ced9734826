/* One trial's learners, trained on the sample and weighed in two rounds. */
#ifndef SEEP_POOL_ENSEMBLE_H
#define SEEP_POOL_ENSEMBLE_H

#include "matrix/fit.h"
#include "pool/graph_learners.h"
#include "pool/learner.h"

struct ensemble_member {
    const struct learner *learner;
    struct graph_scores scores; /* `all` only from a graph; `sample` is at unit spread */
    struct parameters model;
    double to_unit; /* the factor that gave model 0 its unit spread */
    double weight;

    /* Only in the first member on each view. */
    struct parameters centring;
    struct matrix sample;
};

struct ensemble {
    struct training training;
    struct ensemble_member members[MOST_LEARNERS];
    int count;
    float *logits; /* of the sample by every model, without the biases */
    double *bias;
    double least_cut; /* the least relative cut of a Poisson learner, or 1 */
};

/* `e` must have its training. `sizes` has each of its classes' shares, or is NULL. It can be freed after a failure. */
bool ensemble_train(struct ensemble *e, const struct learner *learners, int count, const double *sizes,
                    struct error *error);
void ensemble_free(struct ensemble *e);

/* The share of the weight that rests on a graph. */
double ensemble_transductive_share(const struct ensemble *e);

#endif
