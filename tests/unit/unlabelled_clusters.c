/* Clusters that no label is near, on rings of rows joined by bridges. */
#include "advise/unlabelled_clusters.h"
#include "check.h"

enum { RING = 40, RINGS = 4, ROWS = RING * RINGS };

static struct error error;

/* Each ring is joined to the next by one edge of weight `bridge`, but the last stands alone. */
static void make_rings(double bridge, struct graph *w)
{
    struct edge_list list = {0};
    for (int i = 0; i < ROWS; i++)
        for (int step = 1; step <= 8; step++)
            CHECK_OK(edge_list_add(&list, i, i / RING * RING + (i + step) % RING, 1, &error));
    for (int ring = 0; ring + 2 < RINGS; ring++)
        CHECK_OK(edge_list_add(&list, ring * RING + 1, (ring + 1) * RING, bridge, &error));
    CHECK_OK(graph_from_edges(ROWS, list.edges, list.count, MERGE_SUM, w, &error));
    free(list.edges);
}

/* With a label in each of the first rings, each of the others is named, whole and apart. */
static void check_rings(double bridge, int labelled)
{
    struct graph w;
    struct names classes = {0};
    struct labels y;
    struct network net;
    struct unlabelled_clusters found = {0};
    make_rings(bridge, &w);
    CHECK_OK(names_add(&classes, "a", &error) && labels_create(&y, ROWS, 1, &classes, &error));
    for (int ring = 0; ring < labelled; ring++)
        y.label[ring * RING + 5] = 0;

    CHECK_OK(network_open(&net, &w, &error) && unlabelled_clusters_find(&net, &y, 0, &found, &error));
    CHECK(found.count == RINGS - labelled);
    for (int k = 0; k < found.count; k++)
        CHECK(found.at[k].size == RING && found.at[k].row / RING == labelled + k);

    free(found.at);
    network_close(&net);
    labels_free(&y);
    names_free(&classes);
    graph_free(&w);
}

int main(void)
{
    for (int labelled = 1; labelled <= RINGS; labelled++) {
        check_rings(1e-2, labelled);
        check_rings(1e-200, labelled);
    }
    passed("clusters without a label are found");
    return 0;
}
