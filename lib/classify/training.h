/* One trial's labels, dealt into folds for cross-validation, with a sample of the other rows. */
#ifndef SEEP_CLASSIFY_TRAINING_H
#define SEEP_CLASSIFY_TRAINING_H

#include "matrix/labels.h"

enum { MOST_FOLDS = 5 };

/*
 * A learner fits several models: model 0 to all the labels, and model k without those of fold k. It scores the sample
 * by each, in an array of rows x models x classes. Only classes that have a label count, and they are numbered by their
 * first labelled row, so their names change nothing.
 */
struct training {
    int64_t rows, known; /* of the sample, which begins with the known rows, class by class */
    int64_t classes, models;
    int64_t *row;          /* the stream's number for each row of the sample */
    int32_t *label;        /* of each known row */
    int32_t *fold;         /* the model that leaves each known row out; 0 for a class's only label, which none does */
    int64_t *class_start;  /* where each class's known rows begin, and the last one's end */
    int32_t *stream_class; /* the number in y of each class */
    int64_t seed;
};

/* Fails if the trial has no label. It can be freed after a failure too. */
bool training_create(const struct labels *y, int64_t trial, int64_t seed, struct training *t, struct error *error);
void training_free(struct training *t);

/* Whether a model sees the label of known row i. */
static inline bool training_uses(const struct training *t, int64_t model, int64_t i)
{
    return model == 0 || t->fold[i] != model;
}

static inline int64_t training_count(const struct training *t, int64_t class)
{
    return t->class_start[class + 1] - t->class_start[class];
}

/* The scores in a row of the sample. */
static inline int64_t training_width(const struct training *t)
{
    return t->models * t->classes;
}

/* The share of the classes that have one label, and so put no learner to the test. */
double training_untested_share(const struct training *t);

/* How many labels of each class a model sees. */
void training_counts(const struct training *t, int64_t model, double *counts);

#endif
