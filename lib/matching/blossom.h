/* Edmonds's blossom algorithm for b-matchings; blossom_state.h explains it. */
#ifndef SEEP_MATCHING_BLOSSOM_H
#define SEEP_MATCHING_BLOSSOM_H

#include "matching/odd_sets.h"
#include "matching/relaxation.h"

/*
 * Turn the solved relaxation, whose floors are all `floor`, into the best b-matching of g, and its proof.
 * matched has an entry for each end of an edge. One search for each odd cycle of half edges.
 */
bool blossom_match(const struct relaxation *r, const struct graph *g, int64_t floor, bool *matched,
                   struct odd_sets *proof, struct error *error);

#endif
