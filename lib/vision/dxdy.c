#include "vision/dxdy.h"

#include "base/numbers.h"
#include "vision/plane.h"

#include <float.h>
#include <stddef.h>

static const double sigmas[] = {1, 2, PLANE_MOST_SIGMA};

static void count_shares(const struct plane *response, double sigma, const struct dxdy_options *how, float *out)
{
    int64_t counts[DXDY_MOST_BINS] = {0}, pixels = response->width * response->height;
    double middle = (double)how->bins / 2, last = (double)(how->bins - 1);
    for (int64_t i = 0; i < pixels; i++) {
        double position = middle + middle * (sigma * response->pixels[i] / how->range);
        counts[(int64_t)(position < 0 ? 0 : position > last ? last : position)]++;
    }
    for (int64_t b = 0; b < how->bins; b++)
        out[b] = (float)((double)counts[b] / (double)pixels);
}

static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    const struct dxdy_options *how = options;
    struct plane plane;
    bool ok = plane_from_picture(in, &plane, error);
    for (int64_t i = 0; ok && i < 2 * COUNT_OF(sigmas); i++) {
        struct plane response;
        ok = plane_gaussian(&plane, sigmas[i / 2], i % 2 ? DERIVATIVE_Y : DERIVATIVE_X, &response, error);
        if (ok)
            count_shares(&response, sigmas[i / 2], how, out + i * how->bins);
        plane_free(&response);
    }
    plane_free(&plane);
    return ok;
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    (void)in;
    (void)error;
    const struct dxdy_options *how = options;
    *out = (struct image_shape){1, (int32_t)(2 * COUNT_OF(sigmas) * how->bins), 1};
    return true;
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    const struct dxdy_options *how = options;
    return step_record(fit, dxdy_descriptor.name, (double[]){(double)how->bins, how->range}, 2, 0, error) != NULL;
}

static bool recall(const struct fit_step *step, void *options, struct error *error)
{
    struct dxdy_options *how = options;
    return step_integer(step, 0, 2, DXDY_MOST_BINS, &how->bins, error) &&
           step_number(step, 1, DBL_MIN, DBL_MAX, &how->range, error);
}

const struct descriptor dxdy_descriptor = {"dxdy", "image", "X", measure, describe, record, recall, NULL};
