/* What all the ways of spreading labels over a graph have in common. */
#ifndef SEEP_PROPAGATE_PROPAGATION_H
#define SEEP_PROPAGATE_PROPAGATION_H

#include "laplacian/solver.h"
#include "matrix/scores.h"

/* A graph that is fit to spread labels over. It points into itself, so it is never copied. */
struct network {
    const struct graph *w; /* the user's, or `rescaled` if its weights near the ends of a double's range */
    struct graph rescaled;
    int exponent;       /* w is the user's graph times 2 to this power */
    int32_t *component; /* of each row, by edges of positive weight */
    int64_t components;
    struct hierarchy hierarchy; /* of w */
};

/* Fails on a negative weight. The network can be closed after a failure too. O(nodes + edges). */
bool network_open(struct network *net, const struct graph *w, struct error *error);
void network_close(struct network *net);

/* Set `reached` for each row whose component holds one of the labels. */
bool network_reach(const struct network *net, const int32_t *label, uint8_t *reached, struct error *error);

/* Zero scores for y, with `reached` filled in. Fails if a trial has no label. */
bool propagation_start(const struct network *net, const struct labels *y, struct scores *f, struct error *error);

/* Tell the user of unreached rows, and of a single class. */
void propagation_report(const struct scores *f);

/* Add to a solver's message what causes such a failure and what avoids it. Always false. */
bool propagation_fail(const struct network *net, struct error *error);

#endif
