/* A contraction against sums over the whole graph, and leading scores against a sort. */
#include "laplacian/contraction.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/threads.h"
#include "check.h"
#include "matrix/scores.h"

enum { ROWS = 300, LINKED = 280, CLASSES = 12, LEADING = 4 };

static struct error error;

static void random_graph(struct random *random, struct graph *w)
{
    struct edge edges[3 * LINKED];
    for (int e = 0; e < COUNT_OF(edges); e++)
        edges[e] = (struct edge){e / 3, (int32_t)random_below(random, LINKED), (double)random_below(random, 9)};
    CHECK_OK(graph_from_edges(ROWS, edges, COUNT_OF(edges), MERGE_SUM, w, &error));
}

static void check_node(const struct contraction *c, int64_t node)
{
    const struct graph *w = c->whole;
    double to[ROWS + 1] = {0}, rows = 0, volume = 0;
    for (int64_t i = 0; i < ROWS; i++) {
        rows += c->node[i] == node;
        for (int64_t e = w->start[i]; c->node[i] == node && e < w->start[i + 1]; e++) {
            to[c->node[w->neighbour[e]]] += w->weight[e];
            volume += w->weight[e];
        }
    }
    CHECK(c->rows[node] == rows && c->volume[node] == volume);
    for (int64_t other = 0; other < c->w.nodes; other++) {
        const int64_t e = graph_find(&c->w, node, other);
        CHECK_NEAR(e < 0 ? 0 : c->w.weight[e], other == node ? 0 : to[other], 0);
    }
}

static void contractions_keep_the_weights(struct random *random, int64_t nodes)
{
    struct graph w;
    struct contraction c;
    uint8_t apart[ROWS];
    float values[ROWS + 1], means[ROWS] = {0};
    random_graph(random, &w);
    for (int i = 0; i < ROWS; i++)
        apart[i] = random_below(random, 30) == 0;
    CHECK_OK(contract(&w, apart, nodes, &c, &error));
    CHECK(c.w.nodes < ROWS / 2);
    for (int64_t node = 0; node < c.w.nodes; node++) {
        check_node(&c, node);
        values[node] = (float)random_below(random, 100);
    }
    contraction_add_to_rows(&c, values, 1, 0, ROWS, means);
    for (int64_t i = 0; i < ROWS; i++) {
        double sum = 0, degree = 0;
        for (int64_t e = w.start[i]; e < w.start[i + 1]; e++) {
            sum += w.weight[e] * values[c.node[w.neighbour[e]]];
            degree += w.weight[e];
        }
        CHECK_NEAR(means[i], degree > 0 ? sum / degree : 0, 1e-3);
        CHECK(!apart[i] || c.rows[c.node[i]] == 1);
    }
    contraction_free(&c);
    graph_free(&w);
}

static void rows_keep_their_leading_scores(struct random *random)
{
    struct names classes = {0};
    struct scores f;
    double all[CLASSES], scratch[CLASSES];
    for (int c = 0; c < CLASSES; c++) {
        all[c] = (double)(1 + random_below(random, 6));
        CHECK_OK(names_add(&classes, "", &error));
    }
    CHECK_OK(scores_create_leading(&f, 2, 1, &classes, LEADING, &error));
    const int32_t certain = (int32_t)random_below(random, CLASSES);
    scores_set_row(&f, 0, 0, all, scratch);
    scores_set_certain(&f, 0, 1, certain);
    f.reached[0] = f.reached[1] = 1;
    for (int round = 0; round < 2; round++) {
        for (int c = 0; c < CLASSES; c++) {
            int ahead = 0;
            for (int other = 0; other < CLASSES; other++)
                ahead += all[other] > all[c] || (all[other] == all[c] && other < c);
            CHECK(scores_at(&f, 0, 0, c) == (ahead < LEADING ? all[c] : 0) && scores_at(&f, 0, 1, c) == (c == certain));
            CHECK((scores_best(&f, 0, 0) == c) == (ahead == 0));
        }
        CHECK_OK(scores_expand(&f, &error));
    }
    scores_free(&f);
    names_free(&classes);
}

int main(void)
{
    struct random random = random_substream(1, 0);
    CHECK_OK(threads_start(&error));
    for (int64_t nodes = 10; nodes < 100; nodes += 3)
        contractions_keep_the_weights(&random, nodes);
    passed("contractions keep the weights");
    for (int round = 0; round < 200; round++)
        rows_keep_their_leading_scores(&random);
    passed("rows keep their leading scores");
    return 0;
}
