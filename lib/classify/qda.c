/*
 * Quadratic discriminant analysis on the leading principal components, regularised as in Friedman (1989): each class's
 * covariance is drawn to the pooled one, and that to the covariance of all rows. The densities are Student's.
 */
#include "base/memory.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "classify/classifier.h"
#include "code/principal.h"
#include "matrix/blas.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

/* A covariance of more directions than this cannot be learnt from hundreds of labels. */
enum { MOST_AXES = 40, BLOCK_ROWS = 256 };

/* Tails so heavy that one odd value does not decide a row. */
static const double DEGREES_OF_FREEDOM = 8;

/* A direction with less than this share of the mean variance is not whitened in full, as it may be rounding. */
static const double VARIANCE_FLOOR = 0.003;

/* A class is its log determinant, its whitened mean and its whitening matrix, in that order. */
static int64_t class_size(int64_t axes)
{
    return 1 + axes + axes * axes;
}

/* One model's scores for rows z, which are written `stride` apart. */
static bool score_rows(const double *model, const double *z, int64_t rows, int64_t q, int64_t classes, float *scores,
                       int64_t stride, struct error *error)
{
    double *blocks;
    if (!ALLOCATE(blocks, BLOCK_ROWS * q * threads_count(), error))
        return false;
#pragma omp parallel for schedule(dynamic) if (rows > BLOCK_ROWS)
    for (int64_t first = 0; first < rows; first += BLOCK_ROWS) {
        const int64_t count = min64(BLOCK_ROWS, rows - first);
        double *white = blocks + BLOCK_ROWS * q * thread_number();
        for (int64_t k = 0; k < classes; k++) {
            const double *class = model + k * class_size(q), *mean = class + 1;
            multiply_f64(count, q, q, 1, as_is(z + first * q, q), as_is(mean + q, q), 0, white, q);
            for (int64_t i = 0; i < count; i++) {
                double square = 0;
                for (int64_t j = 0; j < q; j++)
                    square += (white[i * q + j] - mean[j]) * (white[i * q + j] - mean[j]);
                scores[(first + i) * stride + k] =
                    (float)(-((double)q + DEGREES_OF_FREEDOM) / 2 * logf((float)(1 + square / DEGREES_OF_FREEDOM)) -
                            class[0] / 2);
            }
        }
    }
    free(blocks);
    return true;
}

/* Leave each class's mean and scatter matrix in its place, and the pooled covariance in `pooled`. */
static void scatter(const struct training *t, int64_t model, const double *z, int64_t q, const double *counts,
                    double *fitted, double *pooled)
{
    double used = 0;
    for (int64_t i = 0; i < t->known; i++)
        for (int64_t j = 0; training_uses(t, model, i) && j < q; j++)
            fitted[t->label[i] * class_size(q) + 1 + j] += z[i * q + j] / counts[t->label[i]];
    for (int64_t i = 0; i < t->known; i++) {
        double *mean = fitted + t->label[i] * class_size(q) + 1, *sum = mean + q;
        for (int64_t a = 0; training_uses(t, model, i) && a < q; a++)
            for (int64_t b = 0; b < q; b++)
                sum[a * q + b] += (z[i * q + a] - mean[a]) * (z[i * q + b] - mean[b]);
        used += training_uses(t, model, i);
    }
    for (int64_t e = 0; e < q * q; e++) {
        pooled[e] = e / q == e % q ? (double)q : 0;
        for (int64_t k = 0; k < t->classes; k++)
            pooled[e] += fitted[k * class_size(q) + 1 + q + e];
        pooled[e] /= used + (double)q;
    }
}

/* Each prior counts as q rows. */
static bool whiten_class(double *class, int64_t q, double count, const double *pooled)
{
    double *mean = class + 1, *root = mean + q;
    for (int64_t e = 0; e < q * q; e++)
        root[e] = (root[e] + (double)q * pooled[e]) / (count + (double)q);
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', (int)q, root, (int)q) ||
        LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'L', 'N', (int)q, root, (int)q))
        return false;
    for (int64_t b = q; b-- > 0;) {
        class[0] -= 2 * log(root[b * q + b]);
        mean[b] *= root[b * q + b];
        for (int64_t a = 0; a < b; a++) {
            mean[b] += mean[a] * root[a * q + b];
            root[b * q + a] = 0;
        }
    }
    return true;
}

static bool fit_model(const struct training *t, int64_t model, const double *z, int64_t q, double *fitted,
                      struct error *error)
{
    double pooled[MOST_AXES * MOST_AXES], *counts;
    if (!ALLOCATE(counts, t->classes, error))
        return false;
    training_counts(t, model, counts);
    memset(fitted, 0, (size_t)(t->classes * class_size(q)) * sizeof *fitted);
    scatter(t, model, z, q, counts, fitted, pooled);
    bool ok = true;
    for (int64_t k = 0; ok && k < t->classes; k++)
        ok = whiten_class(fitted + k * class_size(q), q, counts[k], pooled);
    free(counts);
    return ok || FAIL(error, "a class's covariance is not positive definite; scale the rows with normalize --robust");
}

static bool project(const struct matrix *x, const double *map, int64_t q, struct matrix *z, struct error *error)
{
    double *origin;
    const bool ok = ALLOCATE(origin, x->columns, error) && matrix_dense(z, x->rows, q, ELEMENT_F64, error) &&
                    project_centred(x, origin, map, z, error);
    free(origin);
    return ok;
}

/* Rows that are all the same get one axis, of zeros. */
static void whitening_map(const struct principal *axes, int64_t rows, double *map)
{
    double mean = 0;
    for (int64_t k = 0; k < axes->count; k++)
        mean += axes->eigenvalue[k] / (double)axes->count;
    for (int64_t e = 0; e < axes->columns * axes->count; e++)
        map[e] = axes->axis[e] / sqrt((axes->eigenvalue[e % axes->count] + VARIANCE_FLOOR * mean) / (double)rows);
}

/* The model is the number of axes, the map to them, and the classes. */
static bool train(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                  struct error *error)
{
    struct principal axes = {0};
    struct matrix z = {0};
    bool ok = principal_find(x, MOST_AXES, t->seed, &axes, error);
    const int64_t q = max64(axes.count, 1);
    ok = ok && parameters_create(kept, 1 + x->columns * q + t->classes * class_size(q), error);
    if (ok) {
        kept->at[0] = (double)q;
        whitening_map(&axes, x->rows, kept->at + 1);
    }
    ok = ok && project(x, kept->at + 1, q, &z, error);
    /* Backwards, so that model 0 is the one left. */
    for (int64_t model = t->models; ok && model-- > 0;) {
        double *fitted = kept->at + 1 + x->columns * q;
        ok = fit_model(t, model, z.values, q, fitted, error) &&
             score_rows(fitted, z.values, z.rows, q, t->classes, scores + model * t->classes, training_width(t), error);
    }
    principal_free(&axes);
    matrix_free(&z);
    return ok;
}

static bool predict(struct parameters kept, const struct matrix *x, int64_t classes, float *scores, struct error *error)
{
    if (kept.count < 1 || !is_whole_between(kept.at[0], 1, MOST_AXES))
        return FAIL_MODEL(error);
    const int64_t q = (int64_t)kept.at[0];
    if (kept.count != 1 + x->columns * q + classes * class_size(q))
        return FAIL_MODEL(error);
    struct matrix z = {0};
    const bool ok = project(x, kept.at + 1, q, &z, error) &&
                    score_rows(kept.at + 1 + x->columns * q, z.values, z.rows, q, classes, scores, classes, error);
    matrix_free(&z);
    return ok;
}

const struct classifier qda_classifier = {"qda", "a quadratic model", .train = train, .predict = predict};
