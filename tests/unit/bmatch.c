/* Seeded b-matchings: small ones against brute force, and larger ones against their own duals, in exact arithmetic. */
#include "matching/bmatch.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "check.h"

static struct error error;

struct worth {
    int64_t edges;
    double weight;
};

static bool is_better(struct worth a, struct worth b)
{
    return a.edges != b.edges ? a.edges > b.edges : a.weight > b.weight;
}

/* The best choice for every vector of degrees, which is a number in base b + 1, as the edges come one at a time. */
static struct worth brute_force(const struct graph *g, int64_t b)
{
    int64_t place[16] = {1};
    for (int64_t v = 0; v < g->nodes; v++)
        place[v + 1] = place[v] * (b + 1);
    int64_t states = place[g->nodes];
    struct worth *best, most = {0};
    CHECK_OK(ALLOCATE(best, states, &error));
    for (int64_t u = 0; u < g->nodes; u++)
        for (int64_t arc = g->start[u]; arc < g->start[u + 1] && g->neighbour[arc] < u; arc++)
            for (int64_t state = states - 1, v = g->neighbour[arc]; state >= 0; state--) {
                if ((state > 0 && best[state].edges == 0) || state / place[u] % (b + 1) == b ||
                    state / place[v] % (b + 1) == b)
                    continue;
                struct worth with = {best[state].edges + 1, best[state].weight + g->weight[arc]};
                if (is_better(with, best[state + place[u] + place[v]]))
                    best[state + place[u] + place[v]] = with;
                most = is_better(with, most) ? with : most;
            }
    free(best);
    return most;
}

static struct worth worth_of(const struct graph *matching, const struct graph *g, int64_t b)
{
    struct worth worth = {graph_edges(matching), 0};
    for (int64_t u = 0; u < g->nodes; u++) {
        CHECK(graph_degree(matching, u) <= b);
        for (int64_t arc = matching->start[u]; arc < matching->start[u + 1]; arc++) {
            int64_t v = matching->neighbour[arc], place = graph_find(g, u, v);
            CHECK(place >= 0 && g->weight[place] == matching->weight[arc] && graph_find(matching, v, u) >= 0);
            worth.weight += matching->weight[arc] / 2;
        }
    }
    return worth;
}

/* z over the sets that hold the edge, or that it leaves as a matched edge other than the base or an unmatched base. */
static int64_t set_cover(const struct odd_sets *duals, int32_t u, int32_t v, bool is_matched)
{
    int64_t cover = 0;
    for (int32_t s = duals->innermost[u], t = duals->innermost[v]; s > 0 || t > 0;) {
        const struct odd_set *set = &duals->sets[s > t ? s : t];
        bool is_base = set->base_inside == (s > t ? u : v) && set->base_outside == (s > t ? v : u);
        CHECK(set->z > 0);
        cover += s == t || is_matched != is_base ? 2 * set->z : 0;
        int32_t left = s > t ? s : t;
        s = s == left ? set->parent : s;
        t = t == left ? set->parent : t;
    }
    return cover;
}

/* Complementary slackness. */
static void check_proof(const struct graph *matching, const struct graph *g, const struct bmatch_proof *proof)
{
    const struct odd_sets *duals = &proof->duals;
    CHECK(2 * graph_edges(matching) >= g->nodes * proof->b - 1 || duals->floor == 2 * proof->scale.floor);
    for (int32_t u = 0; u < g->nodes; u++) {
        int64_t lack = proof->b - graph_degree(matching, u);
        CHECK(lack > 0 ? duals->dual[u] == duals->floor : duals->dual[u] >= duals->floor);
        for (int32_t s = duals->innermost[u]; s > 0 && lack > 0; s = duals->sets[s].parent)
            CHECK(lack == 1 && duals->sets[s].base_inside == u && duals->sets[s].base_outside < 0);
        for (int64_t arc = g->start[u]; arc < g->start[u + 1] && g->neighbour[arc] < u; arc++) {
            int32_t v = g->neighbour[arc];
            bool is_matched = graph_find(matching, u, v) >= 0;
            int64_t cover = duals->dual[u] + duals->dual[v] + set_cover(duals, u, v, is_matched);
            int64_t weight = 2 * fixed_point_round(proof->scale, g->weight[arc]);
            CHECK(is_matched ? cover <= weight : cover >= weight);
        }
    }
    for (int64_t s = 1; s < duals->count; s++)
        CHECK(duals->sets[s].base_outside >= 0 || graph_degree(matching, duals->sets[s].base_inside) == proof->b - 1);
}

static void check_answer(struct graph *matching, struct graph *g, struct bmatch_proof *proof)
{
    struct worth found = worth_of(matching, g, proof->b);
    check_proof(matching, g, proof);
    if (pow((double)proof->b + 1, (double)g->nodes) < 7000) {
        struct worth best = brute_force(g, proof->b);
        CHECK(found.edges == best.edges);
        CHECK_NEAR(found.weight, best.weight, 1e-9);
    }
    bmatch_proof_free(proof);
    graph_free(matching);
    graph_free(g);
}

/* Equal, few-valued or continuous; of either sign. */
static double draw_value(struct random *random, int64_t kind)
{
    return kind == 0 ? 1 : kind < 4 ? (double)(random_below(random, kind * kind + 1) - kind) : random_normal(random);
}

/* Edges inside small groups weigh more, which makes odd cycles pay. */
static void try_graph(int64_t seed, int64_t most_nodes)
{
    struct random random = random_substream(seed, most_nodes);
    int64_t n = 1 + random_below(&random, most_nodes), b = 1 + random_below(&random, 4);
    int64_t kind = random_below(&random, 6), group = 1 + random_below(&random, 7);
    double degree = (double)b * (0.5 + 4 * random_uniform(&random));
    struct edge_list list = {0};
    for (int64_t u = 0; u < n; u++)
        for (int64_t v = 0; v < u; v++) {
            bool is_inside = u / group == v / group;
            if (random_uniform(&random) < (is_inside ? 0.8 : degree / (double)(n * group)))
                CHECK_OK(edge_list_add(&list, u, v, draw_value(&random, kind) + 2 * is_inside, &error));
        }
    struct graph g, matching;
    struct bmatch_proof proof;
    CHECK_OK(graph_from_edges(n, list.edges, list.count, MERGE_LARGEST, &g, &error));
    CHECK_OK(bmatch_edges(&g, b, &matching, &proof, &error));
    check_answer(&matching, &g, &proof);
    free(list.edges);
}

/* Rows in clusters, on a lattice or not, of very unequal lengths or not. */
static void draw_rows(struct random *random, struct matrix *x)
{
    int64_t kind = random_below(random, 7), clusters = 1 + random_below(random, 5);
    bool has_hubs = random_below(random, 3) == 0;
    double *value = x->values;
    for (int64_t i = 0; i < x->rows; i++) {
        double length = has_hubs ? exp(random_normal(random)) : 1;
        int64_t cluster = random_below(random, clusters);
        for (int64_t k = 0; k < x->columns; k++)
            *value++ = length * (draw_value(random, kind) + (k == cluster % x->columns ? 8.0 * (double)cluster : 0));
    }
}

static void try_vectors(int64_t seed, int64_t most_rows)
{
    struct random random = random_substream(seed, -most_rows);
    int64_t n = 2 + random_below(&random, most_rows - 1), b = 1 + random_below(&random, min64(5, n - 1));
    struct matrix x;
    struct space space;
    CHECK_OK(matrix_dense(&x, n, 1 + random_below(&random, 6), ELEMENT_F64, &error));
    draw_rows(&random, &x);
    CHECK_OK(space_open(&space, &x, (enum metric)(seed % 3), &error));

    struct graph all, matching;
    struct bmatch_proof proof;
    CHECK_OK(graph_create(&all, n, n * (n - 1), &error));
    for (int64_t u = 0, end = 0; u < n; all.start[++u] = end)
        for (int32_t v = 0; v < n; v++)
            if (v != u) {
                all.neighbour[end] = v;
                all.weight[end++] = space_similarity(&space, u, v);
            }
    CHECK_OK(bmatch_pairs(&space, b, &matching, &proof, &error));
    CHECK(graph_edges(&matching) == n * b / 2);
    check_answer(&matching, &all, &proof);
    space_free(&space);
    matrix_free(&x);
}

/* An argument multiplies the number of instances. */
int main(int argc, char **argv)
{
    int64_t repeats = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    for (int64_t seed = 0; seed < 3000 * repeats; seed++) {
        try_graph(seed, 8);
        try_graph(seed, 40);
    }
    passed("small graphs");
    for (int64_t seed = 0; seed < 300 * repeats; seed++) {
        try_graph(seed, 300);
        try_vectors(seed, 8);
        try_vectors(seed, 120);
    }
    passed("larger graphs and vectors");
    for (int64_t seed = 0; seed < 9 * repeats; seed++)
        try_vectors(seed, 900);
    passed("many vectors");
    return 0;
}
