#include "knn/bridge.h"

#include <math.h>

bool graph_bridge(const struct graph *g, const struct space *space, bool on_a_sample, struct graph *out,
                  struct error *error)
{
    if (!graph_create(out, g->nodes, g->start[g->nodes], error))
        return false;
    int64_t ends = 0;
    double mean = 1;
    for (int64_t i = 0; i < g->nodes; i++) {
        for (int64_t e = g->start[i]; e < g->start[i + 1]; e++)
            if (g->weight[e] != 0) {
                out->neighbour[ends] = g->neighbour[e];
                out->weight[ends++] = g->weight[e];
                mean = ends == 1 ? fabs(g->weight[e]) : mean + (fabs(g->weight[e]) - mean) / (double)ends;
            }
        out->start[i + 1] = ends;
    }
    if (!graph_connect(out, space, on_a_sample, error))
        return false;
    for (int64_t i = 0; i < g->nodes; i++)
        for (int64_t e = out->start[i]; e < out->start[i + 1]; e++) {
            const int64_t old = graph_find(g, i, out->neighbour[e]);
            if (old < 0 || g->weight[old] == 0)
                out->weight[e] = mean / 100;
        }
    return true;
}
