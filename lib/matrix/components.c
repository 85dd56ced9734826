#include "matrix/components.h"

int32_t set_root(int32_t *parent, int32_t i)
{
    while (parent[i] != i) {
        parent[i] = parent[parent[i]];
        i = parent[i];
    }
    return i;
}

bool set_join(int32_t *parent, int32_t i, int32_t j)
{
    i = set_root(parent, i);
    j = set_root(parent, j);
    parent[i > j ? i : j] = i > j ? j : i;
    return i != j;
}

int64_t graph_components(const struct graph *g, enum edges_counted counted, int32_t *component)
{
    for (int32_t i = 0; i < g->nodes; i++) {
        component[i] = i;
        for (int64_t e = g->start[i]; e < g->start[i + 1] && g->neighbour[e] < i; e++)
            if (component[g->neighbour[e]] != component[i] && (counted == EVERY_EDGE || g->weight[e] != 0))
                set_join(component, i, g->neighbour[e]);
    }
    /* A parent is lower than its child, so it already holds its component's number. */
    int32_t count = 0;
    for (int32_t i = 0; i < g->nodes; i++)
        component[i] = component[i] == i ? count++ : component[component[i]];
    return count;
}
