/* The learners of a saved pool, put to new rows. */
#ifndef SEEP_EXTEND_SAVED_MODEL_H
#define SEEP_EXTEND_SAVED_MODEL_H

#include "matrix/fit.h"
#include "pool/decision.h"
#include "stream/bundle.h"

struct saved_model {
    struct decision_rule rule;
    /* Of the log probabilities of the nearest saved rows, which stand in for the graph; and of `logits`. */
    double voters_weight, learners_weight;
    float *logits; /* new rows x rule.classes, from the other learners */
    double *bias;
    int32_t *column;
};

/* Add the views that the model reads to a list that ends with NULL and has room for MOST_RECORDS. */
void saved_model_list_views(const struct fit *model, const char **views);

/* `views` holds those for `rows` new rows, and `classes` are the run's. It can be freed after a failure too. */
bool saved_model_apply(const struct fit *model, const struct names *classes, struct bundle *views, int64_t rows,
                       struct saved_model *out, struct error *error);
void saved_model_free(struct saved_model *model);

#endif
