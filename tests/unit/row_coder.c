/* Codes of single rows: the published values, and the two routes to a lasso against each other. */
#include "code/row_coder.h"
#include "base/random.h"
#include "check.h"
#include "code/cosine_table.h"

#include <cblas.h>

enum { MOST = 200 };

static struct error error;

/* Code `row` by its nearest rows, and spread the coefficients over all the rows of x. */
static void code(const struct matrix *m, const double *table, bool from_table, struct row_coding how, int64_t row,
                 double *x)
{
    struct space space;
    CHECK_OK(space_open(&space, m, how.model == ROW_CONVEX ? METRIC_EUCLIDEAN : METRIC_COSINE, &error));
    struct arena arena = {.error = &error};
    uint64_t *hits = ARENA_TAKE(&arena, uint64_t, m->rows);
    struct row_coder *coder = row_coder_new(&arena, &space, from_table ? table : NULL, &how);
    CHECK_OK(!arena.failed);
    int32_t atoms[MOST];
    double coefficients[MOST];
    bool projected;
    cosine_table_nearest(table, m->rows, row, how.atoms, hits, atoms);
    CHECK_OK(row_code(coder, row, atoms, coefficients, &projected, &error));
    memset(x, 0, (size_t)m->rows * sizeof *x);
    for (int64_t a = 0; a < how.atoms; a++)
        x[atoms[a]] = coefficients[a];
    arena_free(&arena);
    space_free(&space);
}

static double *tabulate(const struct matrix *m)
{
    struct space space;
    double *table;
    CHECK_OK(space_open(&space, m, METRIC_COSINE, &error) && ALLOCATE(table, m->rows * m->rows, &error) &&
             cosine_table_fill(&space, table, &error));
    space_free(&space);
    return table;
}

/* Equation 11 of Cheng, Liu and Yang, and what their equation 12 should have been. */
static void toy_problem(void)
{
    double points[8][3] = {{0.1, 0, 0.9950},     {0.2, 0, 0.9798},     {0.3, 0, 0.9539},     {0.4, 0, 0.9165},
                           {0.1, 0.025, 0.9947}, {0.2, 0.050, 0.9785}, {0.3, 0.075, 0.9510}, {0.4, 0.100, 0.9110}};
    struct matrix m = {.rows = 8, .columns = 3, .type = ELEMENT_F64, .values = points};
    double *table = tabulate(&m);
    double x[8];
    double length = cblas_dnrm2(3, points[1], 1); /* the printed points are not quite of unit length */
    code(&m, table, false, (struct row_coding){.model = ROW_EXACT, .atoms = 7}, 1, x);
    CHECK_NEAR(x[0] * length / cblas_dnrm2(3, points[0], 1), 0.507902, 1e-6);
    CHECK_NEAR(x[2] * length / cblas_dnrm2(3, points[2], 1), 0.497366, 1e-6);
    CHECK(cblas_dasum(8, x, 1) == x[0] + x[2]);
    code(&m, table, false, (struct row_coding){.model = ROW_CONVEX, .atoms = 2}, 1, x);
    CHECK_NEAR(x[0], 0.1974, 1e-4);
    CHECK_NEAR(x[5], 0.8026, 1e-4);
    free(table);
}

/* The norms are those that HiGHS finds. */
static void least_norms_of_digits(void)
{
    enum { ROWS = 1797, COLUMNS = 64 };
    static double pixels[ROWS][COLUMNS], x[ROWS];
    char line[1024];
    snprintf(line, sizeof line, "%s/digits.csv", getenv("SAMPLE") ? getenv("SAMPLE") : "share/sample");
    FILE *file = fopen(line, "r");
    CHECK(file && fgets(line, sizeof line, file));
    for (int i = 0; i < ROWS; i++) {
        char *cell = fgets(line, sizeof line, file);
        CHECK(cell);
        for (int j = 0; j < COLUMNS; j++, cell++)
            pixels[i][j] = strtod(cell, &cell);
    }
    fclose(file);

    struct matrix m = {.rows = ROWS, .columns = COLUMNS, .type = ELEMENT_F64, .values = pixels};
    double *table = tabulate(&m);
    const double norms[] = {6.47762160, 6.32210153, 4.52656782};
    for (int row = 0; row < 3; row++) {
        code(&m, table, false, (struct row_coding){.model = ROW_EXACT, .atoms = 96}, row, x);
        CHECK_NEAR(cblas_dasum(ROWS, x, 1), norms[row], 1e-8);
    }
    free(table);
}

static void working_set_matches_table(int seed)
{
    enum { COLUMNS = 160 };
    static double values[MOST * COLUMNS];
    static int32_t column[MOST * COLUMNS];
    int64_t start[MOST + 1] = {0};
    bool is_sparse = seed & 1;
    struct random random = random_substream(2, seed);
    for (int i = 0; i < MOST; i++) {
        start[i + 1] = start[i];
        for (int j = 0; j < COLUMNS; j++) {
            column[start[i + 1]] = j;
            values[start[i + 1]] = random_normal(&random) + 0.5;
            start[i + 1] += !is_sparse || random_below(&random, 5) == 0;
        }
    }
    struct matrix wide = {MOST, COLUMNS, ELEMENT_F64, values, is_sparse ? start : NULL, is_sparse ? column : NULL};
    struct matrix m;
    CHECK_OK(matrix_convert(&wide, seed & 2 ? ELEMENT_F32 : ELEMENT_F64, &m, &error));
    double *table = tabulate(&m);
    struct row_coding how = {seed & 4 ? ROW_NONNEGATIVE : ROW_LASSO, seed & 8 ? 0.1 : 0.001, MOST - 10, false};
    double expected[MOST], x[MOST];
    code(&m, table, true, how, seed, expected);
    code(&m, table, false, how, seed, x);
    CHECK(cblas_dasum(MOST, x, 1) > 0.1);
    for (int j = 0; j < MOST; j++)
        CHECK_NEAR(x[j], expected[j], 1e-9);
    free(table);
    matrix_free(&m);
}

int main(void)
{
    toy_problem();
    passed("toy problem");
    least_norms_of_digits();
    passed("least norms of digits");
    for (int seed = 0; seed < 16; seed++)
        working_set_matches_table(seed);
    passed("the working set matches the full table");
    return 0;
}
