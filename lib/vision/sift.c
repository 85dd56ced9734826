#include "vision/sift.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "vision/gradient_histogram.h"

#include <string.h>

#define SMOOTHING 0.8
#define CLIP 0.2F

/*
 * A patch is faint if its histograms are shorter than an even slope's, rising by this much of the peak in two pixels.
 */
#define FAINT_SLOPE (1.0 / 64)

bool sift_check(const struct sift_options *how, struct error *error)
{
    if (how->patch % SIFT_CELLS != 0)
        return FAIL(error, "--patch must be a multiple of %d", SIFT_CELLS);
    if (how->step % (how->patch / SIFT_CELLS) != 0)
        return FAIL(error, "--step must be a multiple of %" PRId64 ", a quarter of --patch", how->patch / SIFT_CELLS);
    return true;
}

static int64_t patches_along(int64_t pixels, const struct sift_options *how)
{
    return (pixels - how->patch) / how->step + 1;
}

/* A faint patch keeps its shortness, so that noise is not blown up, and equation 13 puts what it lacks in the last
 * place. */
static void normalise(float *patch, double faint)
{
    int64_t count = SIFT_LENGTH - 1;
    double length = histogram_length(patch, count);
    if (length < faint) {
        histogram_divide(patch, count, faint);
        patch[count] = (float)(1 - length / faint);
        return;
    }
    float most = CLIP * (float)length;
    for (int64_t i = 0; i < count; i++)
        patch[i] = patch[i] < most ? patch[i] : most;
    histogram_divide(patch, count, histogram_length(patch, count));
    patch[count] = 0;
}

static void cut_patches(const float *cells, const struct cell_grid *grid, int64_t stride, float *out)
{
    enum { RUN = SIFT_CELLS * SIFT_BINS };
    double faint = FAINT_SLOPE * SIFT_CELLS * grid->width * grid->height;
    for (int64_t y = 0; y + SIFT_CELLS <= grid->down; y += stride)
        for (int64_t x = 0; x + SIFT_CELLS <= grid->across; x += stride, out += SIFT_LENGTH) {
            for (int64_t i = 0; i < SIFT_CELLS; i++)
                memcpy(out + i * RUN, cells + ((y + i) * grid->across + x) * SIFT_BINS, RUN * sizeof *out);
            normalise(out, faint);
        }
}

static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    const struct sift_options *how = options;
    int64_t side = how->patch / SIFT_CELLS, stride = how->step / side;
    struct cell_grid grid = {.across = (patches_along(in->shape.width, how) - 1) * stride + SIFT_CELLS,
                             .down = (patches_along(in->shape.height, how) - 1) * stride + SIFT_CELLS,
                             .width = (double)side,
                             .height = (double)side,
                             .bins = SIFT_BINS,
                             .full_circle = true};
    struct plane plane, smooth = {0};
    float *cells = NULL;
    bool ok = plane_from_picture(in, &plane, error);
    if (ok)
        plane_scale_to_peak(&plane);
    ok = ok && plane_gaussian(&plane, SMOOTHING, DERIVATIVE_NONE, &smooth, error) &&
         ALLOCATE(cells, grid.down * grid.across * SIFT_BINS, error) && cell_histograms(&smooth, &grid, cells, error);
    if (ok)
        cut_patches(cells, &grid, stride, out);
    free(cells);
    plane_free(&smooth);
    plane_free(&plane);
    return ok;
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    const struct sift_options *how = options;
    if (min64(in.width, in.height) < how->patch)
        return FAIL(error,
                    "a picture of %dx%d has no room for a patch of %" PRId64
                    " pixels; give a smaller --patch, or pack --resize",
                    in.width, in.height, how->patch);
    int64_t patches = patches_along(in.width, how) * patches_along(in.height, how);
    if (patches > MOST_IMAGE_VALUES / SIFT_LENGTH)
        return FAIL(error, "a picture of %dx%d has too many patches; give a larger --step, or pack --resize", in.width,
                    in.height);
    *out = (struct image_shape){(int32_t)patches, SIFT_LENGTH, 1};
    return true;
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    const struct sift_options *how = options;
    return step_record(fit, sift_descriptor.name, (double[]){(double)how->patch, (double)how->step}, 2, 0, error) !=
           NULL;
}

static bool recall(const struct fit_step *step, void *options, struct error *error)
{
    struct sift_options *how = options;
    return step_integer(step, 0, SIFT_CELLS, MOST_IMAGE_SIDE, &how->patch, error) &&
           step_integer(step, 1, 1, MOST_IMAGE_SIDE, &how->step, error) && sift_check(how, error);
}

const struct descriptor sift_descriptor = {"dense-sift", "image", "patch", measure, describe, record, recall, NULL};
