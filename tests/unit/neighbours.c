/* Scans, neighbour lists and bridges against brute force, on seeded data of awkward kinds. */
#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"
#include "check.h"
#include "knn/connect.h"
#include "knn/knn.h"
#include "matrix/components.h"

static struct error error;

enum kind { NORMAL, TIES, FAR_FROM_ORIGIN, UNEVEN_LENGTHS, MOSTLY_ZERO, MOSTLY_DISJOINT, CLUMPS, KINDS };

static double draw(struct random *random, enum kind kind, int64_t i, int64_t c)
{
    if (kind == TIES)
        return i % 17 == 3 ? 0 : (double)random_below(random, 3);
    if (kind == FAR_FROM_ORIGIN)
        return 1e4 * (double)(1 + i % 2) + random_normal(random);
    if (kind == UNEVEN_LENGTHS)
        return random_normal(random) * pow(10, (double)(i % 13 - 6)) * (i == 5 ? 1e20 : 1);
    if (kind == MOSTLY_DISJOINT)
        return random_below(random, c == 0 ? 4 : 40) == 0 ? (double)random_below(random, 4) - 1 : 0;
    if (kind == CLUMPS)
        return i % 50 == 0 ? 0 : (double)((i + c) % 5) + random_normal(random) * pow(10, (double)(i % 4 - 3));
    if (kind == MOSTLY_ZERO)
        return random_below(random, 2 + c * 2) == 0 ? random_normal(random) + 0.5 : 0;
    return random_normal(random);
}

static struct matrix make_matrix(struct random *random, enum kind kind, int64_t rows, int64_t columns, bool sparse)
{
    const enum element type = random_below(random, 2)   ? ELEMENT_F32
                              : kind == TIES && !sparse ? ELEMENT_U8
                                                        : ELEMENT_F64;
    struct matrix m;
    CHECK_OK(sparse ? matrix_sparse(&m, rows, columns, rows * columns, type, &error)
                    : matrix_dense(&m, rows, columns, type, &error));
    for (int64_t i = 0, e = 0; i < rows; i++) {
        for (int64_t c = 0; c < columns; c++) {
            const double value = draw(random, kind, i, c);
            if (sparse && value == 0)
                continue;
            if (sparse)
                m.column[e] = (int32_t)c;
            if (type == ELEMENT_U8)
                ((uint8_t *)m.values)[e++] = (uint8_t)value;
            else
                elements_from_f64(type, &value, 1, element_at(type, m.values, e++));
        }
        if (sparse)
            m.start[i + 1] = e;
    }
    return m;
}

/* A list is right if it descends and exactly k - 1 other rows come before its last. */
static void check_list(const struct space *space, const struct neighbours *lists, int64_t i)
{
    const int32_t *index = lists->index + (i - lists->first) * lists->k;
    const double *similarity = lists->similarity + (i - lists->first) * lists->k;
    const int64_t last = lists->k - 1;
    for (int64_t n = 0; n <= last; n++) {
        CHECK(index[n] != i && index[n] < space->rows && similarity[n] == space_similarity(space, index[n], i));
        CHECK(n == 0 || similarity[n] < similarity[n - 1] ||
              (similarity[n] == similarity[n - 1] && index[n] > index[n - 1]));
    }
    int64_t before = 0;
    for (int64_t j = 0; j < space->rows; j++) {
        const double s = space_similarity(space, i, j);
        before += j != i && (s > similarity[last] || (s == similarity[last] && j < index[last]));
    }
    CHECK(before == last);
}

static void check_lists(const struct space *space, int64_t k)
{
    struct neighbours lists;
    CHECK_OK(neighbours_exact(space, k, &lists, &error));
    for (int64_t i = 0; i < space->rows; i += 1 + space->rows / 100)
        check_list(space, &lists, i);
    neighbours_free(&lists);

    const struct row_set some = {.first = space->rows / 2, .count = min64(space->rows / 2, 11)};
    CHECK_OK(knn_lists(space, some, &(struct knn_options){.k = k}, &lists, &error));
    for (int64_t r = 0; r < some.count; r++)
        check_list(space, &lists, some.first + r);
    neighbours_free(&lists);
}

struct tally {
    const struct space *space;
    const struct scan *scan;
    int64_t *passed;
};

static bool passes(const struct tally *tally, int64_t i, int64_t j)
{
    return i != j && space_similarity(tally->space, i, j) - tally->scan->price[j] >= tally->scan->bar[i];
}

static void count_visit(void *context, int64_t i, int64_t j, double upper)
{
    const struct tally *tally = context;
    CHECK(upper >= space_similarity(tally->space, i, j));
    tally->passed[i] += passes(tally, i, j);
}

/* Each bar is set so that one pair meets it exactly. */
static void check_priced_scan(const struct space *space, struct random *random)
{
    struct arena arena = {.error = &error};
    double *price = ARENA_TAKE(&arena, double, space->rows), *bar = ARENA_TAKE(&arena, double, space->rows);
    struct tally tally = {space, .passed = ARENA_TAKE(&arena, int64_t, space->rows)};
    const struct scan scan = {price, bar, .visit = count_visit, .context = &tally};
    struct scanner *scanner = scanner_open(space, &error);
    CHECK_OK(scanner && !arena.failed);
    tally.scan = &scan;
    for (int64_t i = 0; i < space->rows; i++)
        price[i] = space_similarity(space, i, random_below(random, space->rows)) * random_normal(random);
    for (int64_t i = 0; i < space->rows; i++) {
        const int64_t j = random_below(random, space->rows);
        bar[i] = space_similarity(space, i, j) - price[j];
    }
    scan_all(scanner, &scan);
    for (int64_t i = 0; i < space->rows; i += 1 + space->rows / 50) {
        for (int64_t j = 0; j < space->rows; j++)
            tally.passed[i] -= passes(&tally, i, j);
        CHECK(tally.passed[i] == 0);
    }
    scanner_free(scanner);
    arena_free(&arena);
}

/* Prim's algorithm over all pairs, in which an edge of g comes before any other. */
static double best_bridges(const struct space *space, const struct graph *g)
{
    double *best, total = 0;
    CHECK_OK(ALLOCATE(best, g->nodes, &error));
    for (int64_t j = 0; j < g->nodes; j++)
        best[j] = -INFINITY;
    for (int64_t i = 0, next; i >= 0; i = next) {
        total += isfinite(best[i]) ? best[i] : 0;
        best[i] = NAN;
        next = -1;
        for (int64_t j = 0; j < g->nodes; j++) {
            if (isnan(best[j]))
                continue;
            best[j] = fmax(best[j], graph_find(g, i, j) >= 0 ? INFINITY : space_similarity(space, i, j));
            next = next < 0 || best[j] > best[next] ? j : next;
        }
    }
    free(best);
    return total;
}

static void check_bridges(const struct space *space, bool mutual)
{
    struct graph before, after;
    int32_t *component;
    CHECK_OK(ALLOCATE(component, space->rows, &error));
    CHECK_OK(knn_graph_of_space(space, &(struct knn_options){.k = mutual ? 1 : 3, .mutual = mutual}, &before, &error));
    CHECK_OK(graph_copy(&before, &after, &error) && graph_connect(&after, space, false, &error));
    CHECK(graph_edges(&after) - graph_edges(&before) == graph_components(&before, EVERY_EDGE, component) - 1);
    CHECK(graph_components(&after, EVERY_EDGE, component) == 1);
    double added = 0, size = 0;
    for (int64_t i = 0; i < after.nodes; i++)
        for (int64_t e = after.start[i]; e < after.start[i + 1]; e++)
            if (graph_find(&before, i, after.neighbour[e]) < 0) {
                added += after.weight[e] / 2;
                size += fabs(after.weight[e]);
            }
    CHECK_NEAR(added, best_bridges(space, &before), 1e-12 * size);
    graph_free(&before);
    graph_free(&after);
    free(component);
}

static void check_instance(int64_t seed, enum kind kind, int64_t rows, int64_t columns, bool sparse)
{
    struct random random = random_substream(seed, 0);
    struct matrix m = make_matrix(&random, kind, rows, columns, sparse);
    struct space space;
    CHECK_OK(space_open(&space, &m, (enum metric)(seed % 3), &error));
    check_lists(&space, 1 + random_below(&random, min64(rows - 1, 20)));
    if (rows < 1000) {
        check_priced_scan(&space, &random);
        check_bridges(&space, rows < 500);
    }
    space_free(&space);
    matrix_free(&m);
}

int main(void)
{
    CHECK_OK(threads_start(&error));
    for (int64_t seed = 0; seed < 420; seed++)
        check_instance(seed, (enum kind)(seed % KINDS), 4 + seed * 7 % 71, 1 + seed * 5 % 67, seed % 2);
    passed("small inputs of every kind");
    for (int64_t seed = 0; seed < 6; seed++)
        check_instance(seed, seed % 2 ? MOSTLY_ZERO : FAR_FROM_ORIGIN, 600, 20, seed % 2);
    passed("sparse and offset rows");
    for (int64_t seed = 0; seed < 9; seed++)
        check_instance(seed, (enum kind[]){NORMAL, TIES, MOSTLY_ZERO}[seed / 3], 2100, 33, false);
    passed("rows rounded to bytes");
    for (int64_t seed = 0; seed < 4; seed++)
        check_instance(2 * seed + seed / 2 * 2, seed < 2 ? CLUMPS : NORMAL, 9000, 3, false);
    passed("the scan by cells");
    return 0;
}
