/* The record types against dense arithmetic done the slow way. */
#include "matrix/matrix.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/threads.h"
#include "check.h"
#include "matrix/blas.h"
#include "matrix/components.h"
#include "matrix/labels.h"
#include "matrix/name_index.h"

enum { SIDE = 12 };

static void graphs_merge_their_edges(struct random *random, enum merge merge)
{
    struct error error;
    struct edge edges[40];
    double expected[SIDE][SIDE] = {{0}};
    int64_t count = random_below(random, COUNT_OF(edges));
    for (int64_t e = 0; e < count; e++) {
        int32_t i = (int32_t)random_below(random, SIDE), j = (int32_t)random_below(random, SIDE);
        double weight = (double)(1 + random_below(random, 9));
        edges[e] = (struct edge){i, j, weight};
        if (i != j)
            expected[j][i] = expected[i][j] = merge == MERGE_LARGEST
                                                  ? fmax(expected[i][j], weight)
                                                  : expected[i][j] + (merge == MERGE_SUM ? weight : weight / 2);
    }
    struct graph g;
    int32_t component[SIDE];
    CHECK_OK(graph_from_edges(SIDE, edges, count, merge, &g, &error));
    int64_t components = graph_components(&g, EVERY_EDGE, component);
    bool joined[SIDE][SIDE];
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) {
            int64_t e = graph_find(&g, i, j);
            CHECK_NEAR(e < 0 ? 0 : g.weight[e], expected[i][j], 0);
            joined[i][j] = i == j || e >= 0;
        }
    for (int k = 0; k < SIDE; k++)
        for (int i = 0; i < SIDE * SIDE; i++)
            joined[i / SIDE][i % SIDE] |= joined[i / SIDE][k] && joined[k][i % SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        CHECK(component[i / SIDE] < components &&
              joined[i / SIDE][i % SIDE] == (component[i / SIDE] == component[i % SIDE]));
    graph_free(&g);
}

static void sparse_matrices_transpose(struct random *random)
{
    enum { ROWS = 7 };
    struct error error;
    struct matrix m, turned;
    double plain[ROWS][SIDE], flipped[SIDE][ROWS];
    CHECK_OK(matrix_sparse(&m, ROWS, SIDE, (int64_t)ROWS * SIDE, ELEMENT_I16, &error));
    for (int64_t i = 0, e = 0; i < ROWS; m.start[++i] = e)
        for (int32_t j = 0; j < SIDE; j++)
            if (random_below(random, 3) == 0) {
                m.column[e] = j;
                ((int16_t *)m.values)[e++] = (int16_t)(random_below(random, 99) - 50);
            }
    CHECK_OK(matrix_transpose(&m, &turned, &error) && matrix_check(&turned, &error));
    matrix_rows_f64(&m, 0, ROWS, plain[0]);
    matrix_rows_f64(&turned, 0, SIDE, flipped[0]);
    for (int i = 0; i < ROWS * SIDE; i++)
        CHECK_NEAR(flipped[i % SIDE][i / SIDE], plain[i / SIDE][i % SIDE], 0);
    matrix_free(&m);
    matrix_free(&turned);
}

static void products_cover_every_tile(struct random *random)
{
    const int64_t n = 401, k = 37;
    struct error error;
    struct arena arena = {.error = &error};
    double *a = ARENA_TAKE(&arena, double, size_product(n, k));
    double *product = ARENA_TAKE(&arena, double, size_product(n, n));
    double *gram = ARENA_TAKE(&arena, double, size_product(n, n));
    CHECK_OK(!arena.failed);
    for (int64_t i = 0; i < n * k; i++)
        a[i] = random_normal(random);
    multiply_f64(n, n, k, 2, transposed(a, n), as_is(a, n), 0, product, n);
    gram_f64(n, k, transposed(a, n), 0, gram);
    for (int64_t i = 0; i < n * n; i++) {
        double sum = 0;
        for (int64_t t = 0; t < k; t++)
            sum += a[t * n + i / n] * a[t * n + i % n];
        CHECK_NEAR(product[i], 2 * sum, 1e-11);
        CHECK_NEAR(gram[i], sum, 1e-11);
    }
    arena_free(&arena);

    double symmetric[] = {2, 1, 1, 2}, values[2];
    CHECK_OK(symmetric_eigen(2, symmetric, values, &error));
    CHECK_NEAR(values[0], 3, 1e-14);
    CHECK_NEAR(symmetric[0] * symmetric[1], 0.5, 1e-14);
}

static void halves_widen(void)
{
    const uint16_t halves[] = {0x3c00, 0xc000, 0x0001, 0x7bff, 0x7c00};
    double wide[5];
    elements_to_f64(ELEMENT_F16, halves, 5, wide);
    CHECK(wide[0] == 1 && wide[1] == -2 && wide[2] == 0x1p-24 && wide[3] == 65504);
    CHECK(elements_find_non_finite(ELEMENT_F16, halves, 5) == 4 && elements_find_non_finite(ELEMENT_F64, wide, 5) == 4);
}

static void classes_sort_naturally(void)
{
    static const char *const typed[] = {"10", "b", "unused", "-1", "2", "-2", "10"};
    static const char *const sorted[] = {"-2", "-1", "2", "10", "b"};
    struct error error;
    struct labels y;
    struct name_index index = {0};
    CHECK_OK(labels_create(&y, COUNT_OF(typed), 1, NULL, &error));
    for (int64_t i = 0, place; i < y.rows; i++) {
        CHECK_OK(name_index_intern(&index, &y.classes, typed[i], (int64_t)strlen(typed[i]), &place, &error));
        y.label[i] = i == 2 ? UNKNOWN : (int32_t)place;
    }
    CHECK_OK(labels_tidy(&y, &error));
    CHECK(y.classes.count == COUNT_OF(sorted) && y.label[0] == 3 && y.label[6] == 3 && y.label[2] == UNKNOWN);
    for (int64_t c = 0; c < y.classes.count; c++)
        CHECK(strcmp(names_at(&y.classes, c), sorted[c]) == 0);
    name_index_free(&index);
    labels_free(&y);
}

int main(void)
{
    struct error error;
    struct random random = random_substream(1, 0);
    CHECK_OK(threads_start(&error));
    for (int round = 0; round < 300; round++) {
        graphs_merge_their_edges(&random, (enum merge)(round % 3));
        sparse_matrices_transpose(&random);
    }
    passed("graphs and sparse matrices");
    products_cover_every_tile(&random);
    passed("products cover every tile");
    halves_widen();
    passed("halves widen");
    classes_sort_naturally();
    passed("classes sort naturally");
    CHECK_FAILS(allocate(size_product(INT64_MAX / 2, 4), 8, &error), "out of memory");
    return 0;
}
