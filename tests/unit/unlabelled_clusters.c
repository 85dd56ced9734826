/* Clusters that no label is near, on rings of rows joined by bridges. */
#include "pool/unlabelled_clusters.h"
#include "check.h"
#include "pool/familiarity.h"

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
static void check_rings(double bridge, int labelled, int64_t nodes)
{
    struct graph w;
    struct names classes = {0};
    struct labels y;
    struct network net;
    struct training t;
    struct matrix marks;
    uint8_t is_known[ROWS] = {0};
    float familiarity[ROWS];
    struct unlabelled_clusters found = {0};
    make_rings(bridge, &w);
    CHECK_OK(names_add(&classes, "a", &error) && labels_create(&y, ROWS, 1, &classes, &error));
    for (int ring = 0; ring < labelled; ring++) {
        y.label[ring * RING + 5] = 0;
        is_known[ring * RING + 5] = 1;
    }

    CHECK_OK(nodes < ROWS ? network_open_contracted(&net, &w, is_known, nodes, &error)
                          : network_open(&net, &w, &error));
    CHECK_OK(training_create(&y, 0, 1, &t, &error) &&
             measure_familiarity(&net, &t, (bool[RINGS]){0}, familiarity, &marks, &error) &&
             unlabelled_clusters_list(&marks, &found, &error));
    CHECK(found.count == RINGS - labelled);
    for (int k = 0; k < found.count; k++)
        CHECK(found.at[k].size == RING && found.at[k].row / RING == labelled + k);

    free(found.at);
    matrix_free(&marks);
    training_free(&t);
    network_close(&net);
    labels_free(&y);
    names_free(&classes);
    graph_free(&w);
}

int main(void)
{
    for (int labelled = 1; labelled <= RINGS; labelled++) {
        check_rings(1e-2, labelled, ROWS);
        check_rings(1e-200, labelled, ROWS);
        check_rings(1e-2, labelled, ROWS / 4);
    }
    passed("clusters without a label are found");
    return 0;
}
