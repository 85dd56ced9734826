/*
 * A pool's classifiers and their weights, as the steps of a fit. For each view there is a step that centres it, and
 * then a step for each classifier on it, whose first number is its weight.
 */
#ifndef SEEP_POOL_MODEL_H
#define SEEP_POOL_MODEL_H

#include "classify/classifier.h"
#include "matrix/fit.h"

#define MODEL_RECORD "model"
#define CENTRING_STEP "centring"

/*
 * The last step of a saved model. Its words are the classes. Its numbers are the share of the weight that rests on a
 * graph, a bias for each class, and each one's share of the labels.
 */
#define CLASSES_STEP "classes"

bool model_add_centring(struct fit *model, const char *view, struct parameters centring, struct error *error);
bool model_add_classifier(struct fit *model, const struct classifier *classifier, double weight,
                          struct parameters fitted, struct error *error);

/* Rows are scored so many at a time, so that no second copy of a view is held. */
int64_t model_chunk_rows(int64_t values_a_row);

/* Add to x->rows x classes logits what the classifiers on one view say. `centring` is the place of its step. */
bool model_add_logits(const struct fit *model, int64_t centring, const struct matrix *x, int64_t classes, float *logits,
                      struct error *error);

#endif
