/* Learners on vectors. Each gives every class the same weight in all, however many labels it has. */
#ifndef SEEP_CLASSIFY_CLASSIFIER_H
#define SEEP_CLASSIFY_CLASSIFIER_H

#include "classify/training.h"
#include "matrix/matrix.h"

/* A fitted model as a list of finite numbers, whose layout is its classifier's business. */
struct parameters {
    double *at;
    int64_t count;
};

/* Rows come as centring.h leaves them. A score is on the scale of a logit: only differences within a row matter. */
struct classifier {
    const char *name;
    const char *phrase; /* for people */
    bool takes_sparse;
    bool is_second_round; /* it finds the first round's pooled scores in `scores` */

    /* Score the sample x by every model, and keep model 0, which the caller frees. */
    bool (*train)(const struct matrix *x, const struct training *t, float *scores, struct parameters *model,
                  struct error *error);

    /* Fill rows x classes scores. The model may have come from a stream, and is checked. */
    bool (*predict)(struct parameters model, const struct matrix *x, int64_t classes, float *scores,
                    struct error *error);
};

extern const struct classifier ridge_classifier, laplacian_ridge_classifier, gaussian_ridge_classifier, qda_classifier,
    extra_trees_classifier, forest_classifier, self_training_classifier;

/* NULL if there is none of that name. */
const struct classifier *classifier_named(const char *name);

bool parameters_create(struct parameters *model, int64_t count, struct error *error);

/* Whether a number from a stream is a whole one from `least` to `most`. */
static inline bool is_whole_between(double value, int64_t least, int64_t most)
{
    return value >= (double)least && value <= (double)most && value == (double)(int64_t)value;
}

#define FAIL_MODEL(error) FAIL(error, "the stream is corrupt: its model does not fit its rows")

#endif
