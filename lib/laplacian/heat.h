/* Diffusion on a graph, for as long as it takes the heat to fill the clusters that it starts in. */
#ifndef SEEP_LAPLACIAN_HEAT_H
#define SEEP_LAPLACIAN_HEAT_H

#include "laplacian/hierarchy.h"

/* What every diffusion on one graph shares. Threads may share it too. */
struct heat_operator {
    const struct hierarchy *h;   /* temperatures are kept in the order of its first level */
    double *volume[MOST_LEVELS]; /* of each node: the weights at the rows within it */
    double time_step[MOST_LEVELS], whole_volume;
    struct arena arena;
};

/* O(nodes). The medium can be freed after a failure too. */
bool heat_operator_build(const struct hierarchy *h, struct heat_operator *op, struct error *error);
void heat_operator_free(struct heat_operator *op);

/* The lane that holds all the heat, and so decides when to stop. */
enum { TOTAL_LANE = LANES - 1 };

/* Add heat around a row, in `lane` and in TOTAL_LANE. A temperature is heat over volume. */
void heat_add(const struct heat_operator *op, int64_t row, int lane, double heat, struct lanes *temperature);

/*
 * Diffuse until the heated part of the graph has all but stopped growing. That takes tens of steps on images and
 * thousands in the plane, so the later ones are taken on ever coarser levels: O(nodes + edges) in all.
 * Sets *time to how many steps of a random walk that came to.
 */
bool heat_diffuse(const struct heat_operator *op, struct lanes *temperature, double *time, struct error *error);

#endif
