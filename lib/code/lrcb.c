#include "code/lrcb.h"

#include "base/numbers.h"
#include "base/report.h"
#include "code/lrcb_step.h"
#include "code/projection.h"
#include "matrix/blas.h"

#include <math.h>

enum {
    USUAL_ITERATIONS = 60,
    MOST_ITERATIONS = 200, /* mu stops growing after 71 */
};

bool lrcb_check(int64_t rows, int64_t columns, const struct lrcb_options *how, struct error *error)
{
    bool is_full = how->lambda2 > 0;
    if (rows == 0)
        return FAIL(error, "there are no rows to code");
    if (is_full && how->b >= rows)
        return FAIL(error, "-b %" PRId64 " needs at least %" PRId64 " rows; there are %" PRId64, how->b, how->b + 1,
                    rows);
    const char *advice = is_full ? "--lambda2 0 and --model spectral are linear in the rows"
                                 : "--model spectral keeps only the leading directions";
    double n = (double)rows, p = (double)columns + 1, rank = fmin(n, p), width = is_full ? n : rank;
    double iterating = n * ((is_full ? 5 : 2) * width + rank + fmin(rank, (double)how->rank)) + p * (rank + width);
    if (!memory_check(sizeof(double) * fmax(iterating, n * p + 3 * width * width + n * width),
                      is_full ? "the full model" : "the model", advice, error))
        return false;
    return width <= MOST_EIGEN_ORDER ||
           FAIL(error, "an eigenproblem of order %.0f is past the limit of %d; %s", width, MOST_EIGEN_ORDER, advice);
}

/* Z = I meets every constraint, so no sound code is much longer than 1. */
static bool has_blown_up(const struct lrcb *state)
{
    double squares = 0;
    for (int64_t k = 0; k < state->space->rows * state->space->width; k++)
        squares += state->z[k] * state->z[k];
    return squares > 10 * (double)state->space->rows;
}

static bool iterate(struct lrcb *state, struct error *error)
{
    struct progress progress;
    double started = seconds_now();
    bool ok = true;
    progress_start(&progress, "coding", USUAL_ITERATIONS);
    while (ok && !state->has_converged && state->iterations < MOST_ITERATIONS) {
        ok = lrcb_iterate(state, error);
        progress_add(&progress, state->iterations < USUAL_ITERATIONS);
    }
    progress_end(&progress);
    verbose("rank %" PRId64 ", %" PRId64 " iterations, %.2f ms each", state->how.rank, state->iterations,
            1e3 * (seconds_now() - started) / (double)state->iterations);
    if (ok && state->how.lambda2 > 0 && has_blown_up(state))
        notice("the matching's reward has swamped the codes, and they are of little use; lower --lambda2");
    else if (ok && !state->has_converged)
        notice("not converged in %d iterations; are the rows of unit length, as normalize leaves them?",
               MOST_ITERATIONS);
    return ok;
}

/*
 * Least squares from [X 1] to the codes: the image times V'Z over the eigenvalues. A slight ridge keeps directions in
 * which the rows hardly vary from magnifying a new row's noise.
 */
static bool fit_projection(const struct row_space *space, const double *z, struct fit *fit, struct error *error)
{
    int64_t n = space->rows, p = space->columns + 1, r = space->rank, w = space->width;
    double *map = projection_add(fit, space->columns, w, error), *turned, spread = -(double)n;
    if (!map || !ALLOCATE(turned, r * w, error))
        return false;
    for (int64_t k = 0; k < r; k++)
        spread += space->eigenvalue[k];
    double ridge = 1e-6 * fmax(spread, 0) / (double)r;
    multiply_f64(r, w, n, 1, transposed(space->v, w), as_is(z, w), 0, turned, w);
    for (int64_t k = 0; k < r; k++)
        for (int64_t i = 0; i < w; i++)
            turned[k * w + i] /= space->eigenvalue[k] + ridge;
    multiply_f64(p, w, r, 1, as_is(space->image, r), as_is(turned, w), 0, map, w);
    free(turned);
    return true;
}

static bool store_codes(const struct row_space *space, const double *codes, enum element type, struct matrix *z,
                        struct error *error)
{
    if (!matrix_dense(z, space->rows, space->width, type, error))
        return false;
    elements_from_f64(type, codes, matrix_entries(z), z->values);
    return elements_find_non_finite(type, z->values, matrix_entries(z)) < 0 ||
           FAIL(error, "the codes overflow; lower --lambda2");
}

bool lrcb_code(const struct matrix *x, const struct lrcb_options *how, struct matrix *z, struct fit *fit,
               struct error *error)
{
    struct row_space space = {0};
    struct lrcb state = {0};
    bool ok = lrcb_check(x->rows, x->columns, how, error) && row_space_find(x, how->lambda2 > 0, &space, error) &&
              lrcb_start(&state, &space, how, error) && iterate(&state, error) &&
              fit_projection(&space, state.z, fit, error);
    free(space.v); /* to make room for the codes */
    space.v = NULL;
    ok = ok && store_codes(&space, state.z, element_working_type(x->type), z, error);
    arena_free(&state.arena);
    row_space_free(&space);
    return ok;
}
