/* Leakage beside a known spectrum, and class shares on seeded scores. */
#include "base/random.h"
#include "check.h"
#include "propagate/size_constraint.h"
#include "tune/leakage.h"

static struct error error;

/* A ring of n nodes has the eigenvalues 1 - cos(2 pi k / n), all but the first of them twice. */
static void leakage_of_rings(int32_t rings, int32_t n, int64_t groups, double expected)
{
    struct edge_list list = {0};
    struct graph w;
    double leakage;
    for (int32_t i = 0; i < rings * n; i++)
        CHECK_OK(edge_list_add(&list, i, i / n * n + (i + 1) % n, 3, &error));
    CHECK_OK(graph_from_edges((int64_t)rings * n, list.edges, list.count, MERGE_LARGEST, &w, &error));
    CHECK_OK(graph_leakage(&w, groups, &leakage, &error));
    CHECK_NEAR(leakage, expected, 0.02 * expected + 1e-5);
    graph_free(&w);
    free(list.edges);
}

static void shares_are_met(int64_t seed)
{
    enum { ROWS = 300, MOST = 6 };
    struct random random = random_substream(seed, 0);
    const int64_t classes = 2 + random_below(&random, MOST - 1);
    float score[ROWS * MOST];
    int32_t rows[ROWS];
    double wanted[MOST] = {0}, wins[MOST] = {0}, shift[MOST] = {0};
    for (int32_t i = 0; i < ROWS; i++) {
        rows[i] = i;
        wanted[random_below(&random, 1 + random_below(&random, classes))]++;
        for (int64_t c = 0; c < classes; c++)
            score[i * classes + c] = (float)(random_normal(&random) + (double)c);
    }
    CHECK_OK(size_constraint_fit(score, classes, rows, ROWS, wanted, shift, &error));
    for (int64_t i = 0; i < ROWS; i++) {
        int64_t best = 0;
        for (int64_t c = 1; c < classes; c++)
            best = score[i * classes + c] + shift[c] > score[i * classes + best] + shift[best] ? c : best;
        wins[best]++;
    }
    for (int64_t c = 0; c < classes; c++)
        CHECK_NEAR(wins[c], wanted[c], 1);
}

int main(void)
{
    leakage_of_rings(1, 60, 3, 1 - cos(2 * M_PI / 60));
    leakage_of_rings(3, 20, 3, 0);
    leakage_of_rings(2, 20, 4, 2 * (1 - cos(2 * M_PI / 20)) / 3);
    for (int64_t seed = 0; seed < 300; seed++)
        shares_are_met(seed);
    return 0;
}
