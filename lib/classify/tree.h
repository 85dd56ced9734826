/* One randomised decision tree, grown until its leaves are pure (Geurts, Ernst and Wehenkel, 2006). */
#ifndef SEEP_CLASSIFY_TREE_H
#define SEEP_CLASSIFY_TREE_H

#include "base/random.h"
#include "classify/training.h"
#include "matrix/matrix.h"

#include <float.h>

/* A row goes on to `next`, or to the node after that if its value is above the cut. A leaf's next is itself. */
struct tree_node {
    int32_t column, next;
    float cut;
    int32_t class;
};

#define LEAF_CUT FLT_MAX

struct tree {
    struct tree_node *nodes; /* the root first, and each node before its children */
    int64_t count;
};

struct tree_options {
    int64_t columns, cuts; /* tried at each node, and in each of those columns */
    bool cuts_by_rank;     /* between the values of two of the node's rows, rather than anywhere in their range */
    double share;          /* of the labels that a tree sees */
};

/* The best cut is the one that most lowers the Gini impurity, with the classes weighed alike. */
bool tree_grow(const struct matrix *x, const struct training *t, int64_t model, const struct tree_options *how,
               struct random random, struct tree *tree, struct error *error);

/* Add a vote for each of `rows` rows of x, whose votes are `stride` apart. */
void tree_vote(const struct tree *tree, const float *x, int64_t rows, int64_t columns, float *votes, int64_t stride);

#endif
