/* The learners on a graph. They have no model: they score every row at once. */
#ifndef SEEP_POOL_GRAPH_LEARNERS_H
#define SEEP_POOL_GRAPH_LEARNERS_H

#include "classify/training.h"
#include "propagate/propagation.h"

struct graph_scores {
    float *sample; /* rows x models x classes, as a classifier gives them */
    float *all;    /* the network's nodes x classes, by model 0 */
};

/*
 * Make `net` a network on w that suits these labels: w itself or, if that is large, a contraction in which each known
 * row is a node. It starts from {0}, and may hold one from an earlier trial.
 */
bool open_for_learning(struct network *net, const struct graph *w, const struct training *t, struct error *error);

/* Poisson learning blended with the harmonic solution. `sizes` gives each class's share of the rows, or is NULL. */
bool learn_by_poisson(const struct network *net, const struct training *t, const double *sizes, struct graph_scores out,
                      struct error *error);

/* The first terms of local and global consistency, so that only nearby labels count. */
bool learn_by_diffusion(const struct network *net, const struct training *t, struct graph_scores out,
                        struct error *error);

/*
 * The chance that a step of a random walk leaves its predicted class, over what that would be on a random graph;
 * the mean over the classes. It is small when the graph has clusters and the prediction follows them.
 */
bool relative_cut(const struct network *net, const struct training *t, const float *scores, double *cut,
                  struct error *error);

#endif
