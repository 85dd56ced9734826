/* Mend a graph that came with the data, so that every row can be reached. */
#ifndef SEEP_KNN_BRIDGE_H
#define SEEP_KNN_BRIDGE_H

#include "knn/connect.h"

/*
 * g without its edges of weight 0, and with those that graph_connect then adds. They weigh a hundredth of g's mean,
 * so they carry a class only to where nothing else brings one.
 */
bool graph_bridge(const struct graph *g, const struct space *space, bool on_a_sample, struct graph *out,
                  struct error *error);

#endif
