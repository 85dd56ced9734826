#include "code/lrcb_step.h"

#include "base/numbers.h"
#include "base/threads.h"
#include "matrix/blas.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

static const double FIRST_MU = 1e-3, MOST_MU = 1e5, RHO = 1.3, TOLERANCE = 1e-5;

/* Rows are updated a block at a time, so that their share of L R never leaves the cache. */
enum { BLOCK = 64 };

static struct partner_lists take_lists(struct arena *arena, int64_t n, int64_t b)
{
    return (struct partner_lists){b, ARENA_TAKE(arena, int32_t, n), ARENA_TAKE(arena, int32_t, n * b)};
}

bool lrcb_start(struct lrcb *state, const struct row_space *space, const struct lrcb_options *how, struct error *error)
{
    int64_t n = space->rows, w = space->width, m = min64(how->rank, space->rank);
    *state = (struct lrcb){.space = space, .how = *how, .mu = FIRST_MU, .arena.error = error};
    state->how.rank = m;
    struct arena *arena = &state->arena;
    state->z = ARENA_TAKE(arena, double, n *w);
    state->c = ARENA_TAKE(arena, double, n * space->rank);
    state->l = ARENA_TAKE(arena, double, m *w);
    state->r = ARENA_TAKE(arena, double, n *m);
    state->samples = ARENA_TAKE(arena, struct lrcb_row, n);
    state->scratch = ARENA_TAKE(arena, double, w *BLOCK *threads_count());
    state->reflectors = ARENA_TAKE(arena, double, m);
    if (how->lambda2 > 0) {
        state->j = ARENA_TAKE(arena, double, n *w);
        state->y3 = ARENA_TAKE(arena, double, n *w);
        state->affinity = ARENA_TAKE(arena, double, n *n);
        state->s = take_lists(arena, n, how->b);
        state->last_s = take_lists(arena, n, how->b);
        state->earlier_s = take_lists(arena, n, how->b);
    }
    for (int64_t k = 0; k < m && !arena->failed; k++)
        state->l[k * w + k] = 1;
    return !arena->failed;
}

/* Equation 6. LAPACK reads the rows of L' as the columns of L. */
static bool update_l(struct lrcb *state, struct error *error)
{
    int w = (int)state->space->width, m = (int)state->how.rank;
    multiply_f64(m, w, state->space->rows, 1, transposed(state->r, m), as_is(state->z, w), 0, state->l, w);
    int status = LAPACKE_dgeqrf(LAPACK_COL_MAJOR, w, m, state->l, w, state->reflectors);
    if (status == 0)
        status = LAPACKE_dorgqr(LAPACK_COL_MAJOR, w, m, m, state->l, w, state->reflectors);
    return status == 0 ||
           FAIL(error, "%s",
                status == LAPACK_WORK_MEMORY_ERROR ? "out of memory" : "the codes overflow; lower --lambda2");
}

/* The paper's entry M[k][i], for row i of a matrix in the basis. */
static double entry(const struct row_space *space, int64_t k, const double *row)
{
    return cblas_ddot((int)space->width, space->v + k * space->width, 1, row, 1);
}

/* Add column i of lambda2 S o M to sum, given row i of M. */
static void add_matched(const struct lrcb *state, int64_t i, const double *row, double *sum)
{
    const struct row_space *space = state->space;
    for (int64_t place = 0; place < state->s.degree[i]; place++) {
        int64_t k = state->s.partner[i * state->s.b + place];
        cblas_daxpy((int)space->width, state->how.lambda2 * entry(space, k, row), space->v + k * space->width, 1, sum,
                    1);
    }
}

/* Equation 8, given 2 L R in m. In the basis X'X is diag(eigenvalue) - s s', where s = V'1. */
static void update_z(struct lrcb *state, int64_t i, double *restrict m)
{
    const struct row_space *space = state->space;
    int64_t w = space->width;
    const double *eigenvalue = space->eigenvalue, *s = row_space_sums(space);
    const double *v = space->v + i * w, *c = state->c + i * space->rank;
    double *z = state->z + i * w, *j = state->j ? state->j + i * w : z, mu = state->mu;
    struct lrcb_row sample = state->samples[i];

    /* Y1 + mu (X - E) is X V times mu v + of_c c. */
    double of_c = state->last_mu * sample.kept - mu * (1 - sample.kept), along_s = 0;
#pragma omp simd reduction(+ : along_s)
    for (int64_t k = 0; k < space->rank; k++) {
        double target = mu * v[k] + of_c * c[k];
        m[k] += eigenvalue[k] * target;
        along_s += s[k] * target;
    }
    cblas_daxpy((int)space->rank, mu - sample.y2 - along_s, s, 1, m, 1);
    if (state->j) {
        add_matched(state, i, j, m);
        cblas_daxpy((int)w, 1, state->y3 + i * w, 1, m, 1);
    }
    for (int64_t k = 0; k < w; k++)
        z[k] = (m[k] + mu * j[k]) / (2 + mu * (eigenvalue[k] + 1));
}

/* Equation 9, after which line 8 makes Y3 just lambda2 S o Z. */
static void update_j(struct lrcb *state, int64_t i)
{
    int64_t w = state->space->width;
    const double *z = state->z + i * w, step = 1 / state->mu;
    double *restrict j = state->j + i * w, *restrict y3 = state->y3 + i * w;
    for (int64_t k = 0; k < w; k++) {
        j[k] = z[k] - step * y3[k];
        y3[k] = 0;
    }
    add_matched(state, i, z, y3);
    cblas_daxpy((int)w, step, y3, 1, j, 1);
}

/* The length of X V times a row. */
static double length_in_x(const struct row_space *space, const double *row)
{
    const double *s = row_space_sums(space);
    double square = 0, along_s = 0;
#pragma omp simd reduction(+ : square, along_s)
    for (int64_t k = 0; k < space->rank; k++) {
        square += space->eigenvalue[k] * row[k] * row[k];
        along_s += s[k] * row[k];
    }
    return sqrt(fmax(0, square - along_s * along_s));
}

/* Equation 11, and line 8 for Y1 and Y2. Leaves the row's X - AZ - E in residual. */
static void update_e(struct lrcb *state, int64_t i, double *restrict residual)
{
    const struct row_space *space = state->space;
    const double *v = space->v + i * space->width, *z = state->z + i * space->width;
    double *restrict c = state->c + i * space->rank;
    struct lrcb_row *sample = &state->samples[i];
    double of_c = state->last_mu * sample->kept / state->mu, threshold = state->how.lambda1 / state->mu;
    for (int64_t k = 0; k < space->rank; k++) {
        residual[k] = v[k] - z[k];
        c[k] = residual[k] + of_c * c[k];
    }
    double length = length_in_x(space, c);
    sample->kept = length > threshold ? threshold / length : 1;
    cblas_daxpy((int)space->rank, sample->kept - 1, c, 1, residual, 1);
    sample->sum_error = cblas_ddot((int)space->rank, row_space_sums(space), 1, z, 1) - 1;
    sample->y2 += state->mu * sample->sum_error;
}

/* The entries cost a product with the image, so they are formed only when the length cannot tell. */
static bool is_negligible(const struct row_space *space, const double *residual)
{
    double length = length_in_x(space, residual);
    if (length < TOLERANCE || length >= TOLERANCE * sqrt((double)space->columns))
        return length < TOLERANCE;
    for (int64_t column = 0; column < space->columns; column++)
        if (!(fabs(cblas_ddot((int)space->rank, space->image + column * space->rank, 1, residual, 1)) < TOLERANCE))
            return false;
    return true;
}

/* Everything but L and S depends on a sample's own column alone. Returns whether these samples, and `fits`, hold. */
static bool update_block(struct lrcb *state, int64_t first, int64_t count, bool fits)
{
    int64_t w = state->space->width, m = state->how.rank;
    double *r = state->r + first * m, *scratch = state->scratch + w * BLOCK * thread_number();
    multiply_f64(count, m, w, 1, as_is(state->z + first * w, w), transposed(state->l, w), 0, r, m); /* equation 7 */
    multiply_f64(count, w, m, 2, as_is(r, m), as_is(state->l, w), 0, scratch, w);
    for (int64_t i = first; i < first + count; i++, scratch += w) {
        update_z(state, i, scratch);
        if (state->j)
            update_j(state, i);
        update_e(state, i, scratch);
        fits = fits && fabs(state->samples[i].sum_error) < TOLERANCE && is_negligible(state->space, scratch);
    }
    return fits;
}

/* Equation 10. S is symmetric, so a pair's weight is the sum of its two entries of Z'J. */
static bool update_s(struct lrcb *state, struct error *error)
{
    enum { TILE = 32 };
    int64_t n = state->space->rows;
    double *a = state->affinity;
    multiply_f64(n, n, n, 1, as_is(state->z, n), transposed(state->j, n), 0, a, n);
#pragma omp parallel for schedule(dynamic)
    for (int64_t top = 0; top < n; top += TILE)
        for (int64_t k = top; k < n; k++)
            for (int64_t i = top; i < min64(top + TILE, k); i++)
                a[i * n + k] = a[k * n + i] += a[i * n + k];
    struct partner_lists spare = state->earlier_s;
    state->earlier_s = state->last_s;
    state->last_s = state->s;
    state->s = spare;
    return greedy_matching(n, a, &state->s, error);
}

/* J - Z is zero but where one of the two matchings that went into J has a pair. */
static bool j_is_z_on(const struct lrcb *state, const struct partner_lists *s)
{
    const struct row_space *space = state->space;
    for (int64_t i = 0; i < space->rows; i++)
        for (int64_t place = 0; place < s->degree[i]; place++) {
            int64_t k = s->partner[i * s->b + place], row = i * space->width;
            if (!(fabs(entry(space, k, state->j + row) - entry(space, k, state->z + row)) < TOLERANCE))
                return false;
        }
    return true;
}

bool lrcb_iterate(struct lrcb *state, struct error *error)
{
    /* R is L' times the Z before last, so it is zero twice, and until then equation 6 says nothing. */
    if (state->iterations >= 2 && !update_l(state, error))
        return false;
    int64_t n = state->space->rows;
    bool fits = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : fits)
    for (int64_t first = 0; first < n; first += BLOCK)
        fits = update_block(state, first, min64(BLOCK, n - first), fits);
    if (state->j && !update_s(state, error))
        return false;
    state->has_converged =
        fits && (!state->j || (j_is_z_on(state, &state->last_s) && j_is_z_on(state, &state->earlier_s)));
    state->last_mu = state->mu;
    state->mu = fmin(RHO * state->mu, MOST_MU);
    state->iterations++;
    return true;
}
