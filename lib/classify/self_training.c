/*
 * Linear discriminant analysis fitted to the whole sample by a few steps of expectation-maximisation, which start from
 * the first round's answer. Each fold's model starts from that fold's answer, so a row left out stays out.
 */
#include "classify/linear_model.h"
#include "classify/softmax.h"
#include "matrix/blas.h"

#include <lapacke.h>

/* MOST_DIRECTIONS is about as many as carry the variance of a wide view; the others should not dilute the shrinkage. */
enum { ITERATIONS = 4, MOST_DIRECTIONS = 200, MOST_SELF_TRAINED_COLUMNS = 4096, BLOCK_ROWS = 128 };

/* Nearly hard labels move the means further than soft ones. Some of the first round stays, lest the classes drift. */
static const float SHARPNESS = 3, ANCHOR = 0.3F;

struct discriminant {
    const struct matrix *x;
    const struct training *t;
    double *root;      /* the Cholesky factor of the sample's covariance plus its mean variance */
    float *membership; /* rows x width */
    float *sums;       /* width x columns */
    double *sizes;     /* width */
    double *means, *solved, *coupling;
    int *pivots;
    struct linear_model model;
};

static bool factor_covariance(struct discriminant *s, struct error *error)
{
    const int64_t n = s->x->rows, d = s->x->columns;
    float *gram;
    if (!ALLOCATE(gram, d * d, error))
        return false;
    multiply_f32(d, d, n, 1 / (float)n, transposed(s->x->values, d), as_is(s->x->values, d), 0, gram, d);
    for (int64_t e = 0; e < d * d; e++)
        s->root[e] = gram[e];
    for (int64_t j = 0; j < d; j++)
        s->root[j * d + j] += 1 / (double)min64(d, MOST_DIRECTIONS);
    free(gram);
    return LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', (int)d, s->root, (int)d) == 0 ||
           FAIL(error, "the rows' covariance is not positive definite; scale them with normalize --robust");
}

/* `mix` weighs each model's own scores against the first round's. */
static void assign_rows(struct discriminant *s, const float *first, const float *own, const float *mix)
{
    const struct training *t = s->t;
    const int64_t c = t->classes, width = training_width(t);
#pragma omp parallel for schedule(dynamic) if (t->rows > 4 * BLOCK_ROWS)
    for (int64_t start = 0; start < t->rows; start += BLOCK_ROWS) {
        const int64_t end = min64(start + BLOCK_ROWS, t->rows);
        for (int64_t i = start; i < end; i++)
            for (int64_t model = 0, e = i * width; model < t->models; model++)
                for (int64_t k = 0; k < c; k++, e++)
                    s->membership[e] = SHARPNESS * (mix ? ANCHOR * first[e] + mix[model] * own[e] : first[e]);
        softmax_rows(s->membership + start * width, (end - start) * t->models, c);
    }
    for (int64_t i = 0; i < t->known; i++)
        for (int64_t model = 0; model < t->models; model++)
            for (int64_t k = 0; training_uses(t, model, i) && k < c; k++)
                s->membership[i * width + model * c + k] = k == t->label[i];
}

/*
 * With means M and shares P, the covariance within the classes is T - M'PM. By Woodbury's identity, M over it is
 * (I - M T^-1 M'P)^-1 M T^-1, so T is factored only once.
 */
static bool fit_model(struct discriminant *s, int64_t model)
{
    const int64_t c = s->t->classes, d = s->x->columns, width = s->model.width;
    const double *size = s->sizes + model * c;
    for (int64_t e = 0; e < c * d; e++)
        s->means[e] = s->solved[e] = s->sums[model * c * d + e] / size[e / d];
    if (LAPACKE_dpotrs_work(LAPACK_COL_MAJOR, 'L', (int)d, (int)c, s->root, (int)d, s->solved, (int)d))
        return false;
    multiply_f64(c, c, d, -1, as_is(s->solved, d), transposed(s->means, d), 0, s->coupling, c);
    for (int64_t e = 0; e < c * c; e++)
        s->coupling[e] = (e / c == e % c) + s->coupling[e] * size[e % c] / (double)s->x->rows;
    if (LAPACKE_dgesv(LAPACK_ROW_MAJOR, (int)c, (int)d, s->coupling, (int)c, s->pivots, s->solved, (int)d))
        return false;
    for (int64_t k = 0; k < c; k++) {
        double square = 0;
        for (int64_t j = 0; j < d; j++) {
            s->model.weights[j * width + model * c + k] = (float)s->solved[k * d + j];
            square += s->solved[k * d + j] * s->means[k * d + j];
        }
        s->model.intercept[model * c + k] = (float)(-square / 2);
    }
    return true;
}

static bool fit_models(struct discriminant *s, struct error *error)
{
    const int64_t n = s->x->rows, d = s->x->columns, width = s->model.width;
    multiply_f32(width, d, n, 1, transposed(s->membership, width), as_is(s->x->values, d), 0, s->sums, d);
    memset(s->sizes, 0, (size_t)width * sizeof *s->sizes);
    for (int64_t i = 0; i < n; i++)
        for (int64_t k = 0; k < width; k++)
            s->sizes[k] += s->membership[i * width + k];
    for (int64_t model = 0; model < s->t->models; model++)
        if (!fit_model(s, model))
            return FAIL(error, "self-training met a singular system; scale the rows with normalize --robust");
    return true;
}

static bool iterate(struct discriminant *s, const float *first, float *scores, float *mix, struct error *error)
{
    const int64_t n = s->t->rows, c = s->t->classes, width = s->model.width;
    const double to_unit = unit_spread(first, n, width, c), spread = to_unit > 0 ? 1 / to_unit : 0;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        for (int64_t model = 0; iteration > 0 && model < s->t->models; model++)
            mix[model] = (float)((1 - ANCHOR) * spread * unit_spread(scores + model * c, n, width, c));
        assign_rows(s, first, scores, iteration > 0 ? mix : NULL);
        if (!fit_models(s, error))
            return false;
        linear_model_apply(&s->model, s->x, scores);
    }
    return true;
}

static bool train(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                  struct error *error)
{
    const int64_t c = t->classes, d = x->columns, width = training_width(t);
    if (d > MOST_SELF_TRAINED_COLUMNS)
        return FAIL(error, "self-training takes at most %d columns, and there are %" PRId64 "; give it a lowrank-code",
                    MOST_SELF_TRAINED_COLUMNS, d);
    struct discriminant s = {.x = x, .t = t};
    struct arena arena = {.error = error};
    float *first = ARENA_TAKE(&arena, float, size_product(t->rows, width)), *mix = ARENA_TAKE(&arena, float, t->models);
    s.root = ARENA_TAKE(&arena, double, size_product(d, d));
    s.membership = ARENA_TAKE(&arena, float, size_product(t->rows, width));
    s.sums = ARENA_TAKE(&arena, float, size_product(width, d));
    s.sizes = ARENA_TAKE(&arena, double, width);
    s.means = ARENA_TAKE(&arena, double, size_product(c, d));
    s.solved = ARENA_TAKE(&arena, double, size_product(c, d));
    s.coupling = ARENA_TAKE(&arena, double, size_product(c, c));
    s.pivots = ARENA_TAKE(&arena, int, c);
    if (arena.failed)
        return arena_free(&arena);
    memcpy(first, scores, (size_t)(t->rows * width) * sizeof *first);
    const bool ok = linear_model_create(&s.model, x, 0, width, error) && factor_covariance(&s, error) &&
                    iterate(&s, first, scores, mix, error) && linear_model_keep(&s.model, d, c, kept, error);
    linear_model_free(&s.model);
    return arena_free(&arena) && ok;
}

const struct classifier self_training_classifier = {"self-training", "self-training", .is_second_round = true,
                                                    .train = train, .predict = linear_model_predict};
