#include "code/row_coder.h"

#include "base/numbers.h"
#include "code/lasso.h"
#include "code/pursuit.h"
#include "code/simplex.h"
#include "code/working_set.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

/* What rounding alone can add to a dependent set of unit rows. */
#define FLOAT32_NOISE 1e-6
#define FLOAT64_NOISE 1e-10

/* Of the convex combinations that fit equally well, this much ridge picks the most even. */
#define RIDGE 1e-8

struct row_coder {
    const struct space *space;
    const double *cosines;
    struct row_coding how;
    struct working_set *working_set;
    struct pursuit *pursuit;
    struct simplex *simplex;
    struct lasso *lasso;
    double *table; /* the atoms and the row, dense; for ROW_CONVEX, a Gram matrix */
    double *line;  /* the simplex method's solution; for ROW_CONVEX, a number for each atom */
};

double row_coder_bytes(const struct space *space, const struct row_coding *how)
{
    double atoms = (double)how->atoms;
    double columns = (double)space->columns;
    if (how->model == ROW_CONVEX)
        return 20 * atoms * atoms;
    return how->model == ROW_EXACT || how->model == ROW_ROBUST ? 16 * atoms * columns : 48 * atoms + 16 * columns;
}

struct row_coder *row_coder_new(struct arena *arena, const struct space *space, const double *cosines,
                                const struct row_coding *how)
{
    struct row_coder *coder = ARENA_TAKE(arena, struct row_coder, 1);
    if (!coder)
        return NULL;
    *coder = (struct row_coder){.space = space, .cosines = cosines, .how = *how};
    int64_t k = how->atoms;
    switch (how->model) {
    case ROW_LASSO:
    case ROW_NONNEGATIVE:
        if (cosines)
            coder->lasso = lasso_new(arena, k);
        else
            coder->working_set = working_set_new(arena, space, k, how->penalty, how->model == ROW_NONNEGATIVE);
        break;
    case ROW_EXACT:
        coder->pursuit = pursuit_new(arena, k, space->columns);
        coder->table = ARENA_TAKE(arena, double, size_product(k + 1, space->columns));
        break;
    case ROW_ROBUST:
        coder->simplex = simplex_new(arena, k, space->columns);
        coder->table = ARENA_TAKE(arena, double, size_product(k + 1, space->columns));
        coder->line = ARENA_TAKE(arena, double, k + space->columns);
        break;
    case ROW_CONVEX:
        coder->lasso = lasso_new(arena, k);
        coder->table = ARENA_TAKE(arena, double, size_product(k, k));
        coder->line = ARENA_TAKE(arena, double, k);
        break;
    }
    return coder;
}

static bool code_by_programme(struct row_coder *coder, int64_t row, const int32_t *atoms, double *x, bool *projected)
{
    const struct space *space = coder->space;
    int64_t k = coder->how.atoms;
    int64_t d = space->columns;
    for (int64_t a = 0; a <= k; a++) {
        int64_t i = a < k ? atoms[a] : row;
        matrix_rows_f64(&space->part[0], i, 1, coder->table + a * d);
        cblas_dscal((int)d, 1 / sqrt(space->length2[i]), coder->table + a * d, 1);
    }
    if (coder->pursuit)
        return pursuit_solve(coder->pursuit, coder->table, k, d, coder->how.is_rounded ? FLOAT32_NOISE : FLOAT64_NOISE,
                             x, projected);
    bool solved = simplex_solve(coder->simplex, coder->table, d, k, d, coder->table + k * d, coder->line);
    memcpy(x, coder->line, (size_t)k * sizeof *x);
    return solved;
}

static double squared_distance(const struct space *space, int64_t i, int64_t j)
{
    double distance = space_similarity(space, i, j);
    return distance * distance;
}

/*
 * With C the Gram matrix of the atoms' offsets from the row, the x >= 0 with the least x'Cx + (1 - sum x)^2 is a
 * multiple of the convex combination with the least x'Cx, and finding it is non-negative least squares.
 */
static bool code_convex(struct row_coder *coder, int64_t row, const int32_t *atoms, double *x)
{
    int64_t k = coder->how.atoms;
    double *gram = coder->table;
    double *reach = coder->line;
    double scale = 1e-300;
    for (int64_t a = 0; a < k; a++) {
        reach[a] = squared_distance(coder->space, row, atoms[a]);
        scale += reach[a] / (double)k;
    }
    for (int64_t a = 0; a < k; a++) {
        for (int64_t b = 0; b <= a; b++) {
            double product = (reach[a] + reach[b] - squared_distance(coder->space, atoms[a], atoms[b])) / 2;
            gram[a * k + b] = gram[b * k + a] = 1 + product / scale + (a == b ? RIDGE : 0);
        }
    }
    double *ones = coder->line;
    for (int64_t a = 0; a < k; a++)
        ones[a] = 1;
    struct lasso_problem problem = {.gram = gram, .stride = k, .correlation = ones, .count = k, .nonnegative = true};
    if (!lasso_solve(coder->lasso, &problem, x))
        return false;
    cblas_dscal((int)k, 1 / cblas_dasum((int)k, x, 1), x, 1);
    return true;
}

static bool code_from_table(struct row_coder *coder, int64_t row, const int32_t *atoms, double *x)
{
    struct lasso_problem problem = {
        .gram = coder->cosines,
        .stride = coder->space->rows,
        .correlation = coder->cosines + row * coder->space->rows,
        .atoms = atoms,
        .count = coder->how.atoms,
        .penalty = coder->how.penalty,
        .nonnegative = coder->how.model == ROW_NONNEGATIVE,
    };
    return lasso_solve(coder->lasso, &problem, x);
}

bool row_code(struct row_coder *coder, int64_t row, const int32_t *atoms, double *x, bool *projected,
              struct error *error)
{
    *projected = false;
    if (coder->working_set)
        return working_set_solve(coder->working_set, row, atoms, x, error);
    bool solved = coder->cosines ? code_from_table(coder, row, atoms, x)
                  : coder->lasso ? code_convex(coder, row, atoms, x)
                                 : code_by_programme(coder, row, atoms, x, projected);
    return solved || FAIL(error, "its neighbours are too nearly dependent to solve for; a smaller -k may help");
}
