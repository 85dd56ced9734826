#include "code/spectral.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"

#include <math.h>
#include <string.h>

/* A direction of this weight adds a millionth to an inner product. */
static const double NEGLIGIBLE = 1e-3;

int64_t spectral_axes_needed(const struct spectral_options *how, int64_t columns)
{
    if (how->taper)
        return max64(how->taper + 1, how->rank);
    /* The spectrum of wide data can be nearly flat, and would never become negligible. */
    return columns <= PRINCIPAL_NARROW ? columns : max64(4 * how->rank, 256);
}

int64_t spectral_factors(const struct principal *principal, const struct spectral_options *how, double *factor)
{
    if (principal->count == 0)
        return 0;
    const double *w = principal->eigenvalue, w_q = w[min64(how->rank, principal->count) - 1];
    const int64_t most = how->taper ? min64(how->taper, principal->count) : principal->count;
    const double next = most < principal->count ? w[most] / (w[most] + w_q) : 0;
    int64_t kept = 0;
    for (; kept < most && (how->taper || w[kept] > NEGLIGIBLE * w_q); kept++)
        factor[kept] = (w[kept] / (w[kept] + w_q) - next) / sqrt(w[kept]);
    return kept;
}

/* The step's numbers are the count of columns, their means, and a map of columns x width. */
static bool record_step(const struct principal *principal, const double *factor, int64_t kept, struct fit *fit,
                        struct error *error)
{
    const int64_t d = principal->columns, width = max64(kept, 1);
    struct fit_step *step = fit_add(fit, SPECTRAL_STEP, 1 + d + d * width, error);
    if (!step)
        return false;
    step->numbers[0] = (double)d;
    memcpy(step->numbers + 1, principal->mean, (size_t)d * sizeof *principal->mean);
    double *map = step->numbers + 1 + d;
    for (int64_t j = 0; j < d; j++)
        for (int64_t k = 0; k < kept; k++)
            map[j * width + k] = principal->axis[j * principal->count + k] * factor[k];
    return true;
}

bool spectral_fit(const struct matrix *x, const struct spectral_options *how, struct fit *fit, struct error *error)
{
    struct principal principal = {0};
    double *factor = NULL;
    if (x->columns == 0)
        return FAIL(error, "the vectors have no columns");
    bool ok = principal_find(x, spectral_axes_needed(how, x->columns), how->seed, &principal, error) &&
              ALLOCATE(factor, principal.count, error);
    if (ok) {
        const int64_t kept = spectral_factors(&principal, how, factor);
        if (kept == 0)
            notice("the rows are all the same, so every code is zero");
        verbose("%" PRId64 " of %" PRId64 " directions kept", kept, x->columns);
        ok = record_step(&principal, factor, kept, fit, error);
    }
    free(factor);
    principal_free(&principal);
    return ok;
}

bool spectral_replay(const struct fit_step *step, const struct matrix *x, struct matrix *z, struct error *error)
{
    const int64_t d = x->columns;
    if (step->count > 0 && step->numbers[0] != (double)d)
        return FAIL(error, "the spectral code was fitted to %.0f columns, and these rows have %" PRId64,
                    step->numbers[0], d);
    if (d == 0 || step->count < 1 + 2 * d || (step->count - 1) % d != 0)
        return FAIL(error, "the stream is corrupt: its spectral step has %" PRId64 " numbers", step->count);
    const double *mean = step->numbers + 1;
    if (matrix_dense(z, x->rows, (step->count - 1) / d - 1, element_working_type(x->type), error) &&
        project_centred(x, mean, mean + d, z, error))
        return true;
    matrix_free(z);
    return false;
}
