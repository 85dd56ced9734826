/* How the other known labels, seen through the graph, support each class at each known row. */
#ifndef SEEP_ADVISE_GRAPH_SUPPORT_H
#define SEEP_ADVISE_GRAPH_SUPPORT_H

#include "advise/advice.h"
#include "propagate/propagation.h"

/*
 * `labels` lists every known row. `support` is labels x classes and starts at 0. Each of its rows comes to sum to 1,
 * unless no other label reaches it. It costs a solve for up to 15 columns a class, however many labels.
 */
bool graph_support(const struct network *net, const struct labels *y, const struct advice *labels, double *support,
                   struct error *error);

#endif
