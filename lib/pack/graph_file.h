/* A user's own graph: an edge list, or a square matrix. */
#ifndef SEEP_PACK_GRAPH_FILE_H
#define SEEP_PACK_GRAPH_FILE_H

#include "pack/dataset.h"

/*
 * Read how->graph into data->w. If data has no rows yet the graph gives them, and an edge list their ids too.
 * O(edges log degree + nodes log nodes).
 */
bool graph_file_read(struct dataset *data, const struct pack_options *how, struct error *error);

#endif
