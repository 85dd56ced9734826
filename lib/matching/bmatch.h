/*
 * Exact b-matching: of the graphs in which no degree passes b, those with the most edges, and of those the heaviest.
 * Weights are first rounded to whole multiples of a unit (see fixed_point.h); everything after that is exact.
 */
#ifndef SEEP_MATCHING_BMATCH_H
#define SEEP_MATCHING_BMATCH_H

#include "matching/fixed_point.h"
#include "matching/odd_sets.h"
#include "matrix/graph.h"
#include "search/space.h"

#include <stdio.h>

struct bmatch_proof {
    int64_t b;
    struct fixed_point scale;
    struct odd_sets duals;
};

/* Among the edges of w, whose weights are kept. O(edges) memory. The caller frees the proof, even after a failure. */
bool bmatch_edges(const struct graph *w, int64_t b, struct graph *out, struct bmatch_proof *proof, struct error *error);

/* Among all pairs of rows; b < rows. A few passes over the pairs, and O(rows b) memory. */
bool bmatch_pairs(const struct space *space, int64_t b, struct graph *out, struct bmatch_proof *proof,
                  struct error *error);

/* As the text that seep-bmatch(1) describes. The caller checks the file for errors. */
void bmatch_proof_print(const struct bmatch_proof *proof, FILE *file);

void bmatch_proof_free(struct bmatch_proof *proof);

/* The edges of g whose ends are marked. */
bool graph_take_edges(const struct graph *g, const bool *is_kept, struct graph *out, struct error *error);

#endif
