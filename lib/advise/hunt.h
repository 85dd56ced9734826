/* Active search: the unlabelled rows that are likeliest to be of one class. */
#ifndef SEEP_ADVISE_HUNT_H
#define SEEP_ADVISE_HUNT_H

#include "advise/suggest.h"

/*
 * Up to `count` rows, by their score in f for the class. If f is NULL, or no other class has a label, by the chance
 * that a short random walk meets that class before any other. Fails unless it has a label. O(edges + rows log rows).
 */
bool hunt_rows(const struct network *net, const struct labels *y, const struct scores *f, const char *class_name,
               const struct suggest_options *how, struct advice *out, struct error *error);

#endif
