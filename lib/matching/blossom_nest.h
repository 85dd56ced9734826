/* Shrinking and opening blossoms. Every node that these are given must be unlabelled. */
#ifndef SEEP_MATCHING_BLOSSOM_NEST_H
#define SEEP_MATCHING_BLOSSOM_NEST_H

#include "matching/blossom_state.h"

/* Match an unmatched edge, or the reverse. Its slack stays the same. */
void blossom_flip(struct blossoms *m, int64_t arc);

/* A path passes through node by these two arcs, which are about to be flipped. */
void blossom_pass(struct blossoms *m, int32_t node, int64_t in, int64_t out);

/* Shrink the ring of siblings that starts at `child` to a new blossom. O(vertices outside the largest child). */
int32_t blossom_shrink(struct blossoms *m, int32_t child, int64_t base);

/* Make a blossom's children outermost, with their edges mended. They stay linked in a ring; returns the base child. */
int32_t blossom_open(struct blossoms *m, int32_t blossom);

/*
 * Fill m->walk with the alternating walk round an opened ring to its base child, for a path that comes into `child` by
 * an arc of the given kind. Returns the number of arcs.
 */
int64_t blossom_walk(struct blossoms *m, int32_t child, int kind, int32_t base_child);

#endif
