/* New weights on the edges of a graph, from the vectors at their ends. */
#ifndef SEEP_KNN_REWEIGHT_H
#define SEEP_KNN_REWEIGHT_H

#include "matrix/graph.h"
#include "search/space.h"

enum weighting { WEIGHT_DOT, WEIGHT_COSINE, WEIGHT_GAUSSIAN, WEIGHT_LOCAL, WEIGHT_BINARY };

/* In the order of enum weighting, and ending with NULL. */
extern const char *const weighting_names[];

struct reweight_options {
    enum weighting kernel;
    enum metric metric; /* gaussian and local: Euclidean distance, or for cosine that between unit-length rows */
    double sigma;       /* gaussian; 0 takes the mean length of an edge */
    int64_t k;          /* local; 0 takes the least degree, which is the k of a k-neighbour graph */
    double sharpness;   /* local; 0 for USUAL_SHARPNESS */
    bool shared;        /* local: favour edges whose ends have neighbours in common */
};

/* Replace g's weights; none is negative. vectors may be NULL for WEIGHT_BINARY. O(edges columns). */
bool reweight(struct graph *g, const struct matrix *vectors, const struct reweight_options *how, struct error *error);

/* Whether g's weights are the cosines of the vectors, judged on a sample of the edges. */
bool weights_are_cosines(const struct graph *g, const struct matrix *vectors, bool *answer, struct error *error);

/*
 * The Gaussian or local weights of a graph whose weights are the similarities by how->metric, as knn leaves them.
 * By cosine, a row whose every edge weighs 0 is taken for a row of zeros.
 */
bool reweight_similarities(struct graph *g, const struct reweight_options *how, struct error *error);

#endif
