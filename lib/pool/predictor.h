/* The pooled logits of all the rows, a block at a time, so that neither they nor the views are ever held whole. */
#ifndef SEEP_POOL_PREDICTOR_H
#define SEEP_POOL_PREDICTOR_H

#include "pool/ensemble.h"

struct predictor {
    const struct ensemble *e;
    int64_t block_rows; /* as many as suit a call */
    struct fit unsaved; /* the classifiers that rest on a graph */
    /* For the first member on each view that has weight. */
    struct {
        const struct fit *model;
        int64_t centring;
        struct matrix_pass pass;
    } views[MOST_LEARNERS];
};

/*
 * The classifiers that could score new rows are added to `model`. The members' scores on the graphs are used up.
 * It can be closed after a failure too.
 */
bool predictor_open(struct predictor *p, struct ensemble *e, struct fit *model, struct error *error);
void predictor_close(struct predictor *p);

/* Fill count x classes logits, without the biases. The blocks come in order. */
bool predictor_score(struct predictor *p, int64_t first, int64_t count, float *logits, struct error *error);

#endif
