/* What all the ways of spreading labels over a graph have in common. */
#ifndef SEEP_PROPAGATE_PROPAGATION_H
#define SEEP_PROPAGATE_PROPAGATION_H

#include "laplacian/contraction.h"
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
    struct contraction groups;  /* all zero, unless w is its graph */
};

/* Fails on a negative weight. The network can be closed after a failure too. O(nodes + edges). */
bool network_open(struct network *net, const struct graph *w, struct error *error);
void network_close(struct network *net);

/* The same on w's contraction to about so many nodes. The labels and scores on such a network are those of its nodes.
 */
bool network_open_contracted(struct network *net, const struct graph *w, const uint8_t *apart, int64_t nodes,
                             struct error *error);

static inline bool network_is_contracted(const struct network *net)
{
    return net->groups.whole;
}

static inline int64_t network_node(const struct network *net, int64_t row)
{
    return network_is_contracted(net) ? net->groups.node[row] : row;
}

/* How many rows a node stands for. */
static inline double network_rows_at(const struct network *net, int64_t node)
{
    return network_is_contracted(net) ? net->groups.rows[node] : 1;
}

/* The sum of those rows' weights. */
static inline double network_volume_at(const struct network *net, int64_t node)
{
    return network_is_contracted(net) ? net->groups.volume[node] : hierarchy_degree(&net->hierarchy, node);
}

static inline const struct graph *network_of_rows(const struct network *net)
{
    return network_is_contracted(net) ? net->groups.whole : net->w;
}

/* Add the nodes' values, `width` each, to those of `count` rows from `first` on. */
void network_add_to_rows(const struct network *net, const float *values, int64_t width, int64_t first, int64_t count,
                         float *out);

/* Set `reached` for each row whose component holds one of the labels. */
bool network_reach(const struct network *net, const int32_t *label, uint8_t *reached, struct error *error);

/* Zero scores for y, with `reached` filled in. Fails if a trial has no label. */
bool propagation_start(const struct network *net, const struct labels *y, struct scores *f, struct error *error);

/* Tell the user of unreached rows, and of a single class. */
void propagation_report(const struct scores *f);

/* Add to a solver's message what causes such a failure and what avoids it. Always false. */
bool propagation_fail(const struct network *net, struct error *error);

#endif
