#include "vision/patch_covariance.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/blas.h"
#include "vision/gradient_histogram.h"
#include "vision/rgb.h"

#include <math.h>

/* A patch is 2 x 2 cells of 4 x 4 pixels. Its six further numbers are those of add_context. */
enum { CELL = 4, DIRECTIONS = 8, GRADIENTS = 4 * DIRECTIONS, FEATURES = GRADIENTS + 6 };

/* Added to a patch's total gradient before dividing by it, so that noise stays faint: a slope of 1/255 a pixel. */
#define FAINT (4.0 * 2 * CELL * CELL / 255)

/* Keeps the root from magnifying rounding errors in directions without variance, such as the colours of grey. */
#define RIDGE 1e-6

struct moments {
    double count, sum[FEATURES], products[FEATURES * FEATURES];
};

/* RootSIFT's normalisation (Arandjelovic and Zisserman, 2012). Returns the total gradient. */
static double add_gradients(const float *corner, int64_t across, double *patch)
{
    double total = 0;
    for (int64_t i = 0; i < GRADIENTS; i++) {
        patch[i] = corner[i / (2 * DIRECTIONS) * across * DIRECTIONS + i % (2 * DIRECTIONS)];
        total += patch[i];
    }
    for (int64_t i = 0; i < GRADIENTS; i++)
        patch[i] = sqrt(fmax(patch[i], 0) / (total + FAINT));
    return total;
}

/* The factors give these about the spread of a gradient's. A mirrored photo shows the same thing, so x is folded. */
static void add_context(const float *rgb, double total, double x, double y, double *context)
{
    context[0] = (rgb[0] + rgb[1] + rgb[2]) / 6.0;
    context[1] = rgb[0] - rgb[1];
    context[2] = (rgb[0] + rgb[1]) / 2 - rgb[2];
    context[3] = 0.15 * log1p(total / FAINT);
    context[4] = 0.5 * y;
    context[5] = 0.7 * fabs(x - 0.5);
}

static void add_patches(const float *cells, const struct picture *colours, double *patches, struct moments *moments)
{
    const int64_t width = colours->shape.width, height = colours->shape.height;
    double *patch = patches;
    for (int64_t y = 0; y < height; y++)
        for (int64_t x = 0; x < width; x++, patch += FEATURES) {
            const double total = add_gradients(cells + (y * (width + 1) + x) * DIRECTIONS, width + 1, patch);
            add_context((const float *)colours->values + 3 * (y * width + x), total, ((double)x + 0.5) / (double)width,
                        ((double)y + 0.5) / (double)height, patch + GRADIENTS);
            for (int64_t i = 0; i < FEATURES; i++)
                moments->sum[i] += patch[i];
        }
    gram_f64(FEATURES, width * height, transposed(patches, FEATURES), 1, moments->products);
    moments->count += (double)(width * height);
}

static bool add_scale(const struct picture *rgb, struct moments *moments, struct error *error)
{
    const struct cell_grid grid = {
        max64(rgb->shape.width / CELL, 2), max64(rgb->shape.height / CELL, 2), CELL, CELL, DIRECTIONS, true};
    struct arena arena = {.error = error};
    float *cells = ARENA_TAKE(&arena, float, DIRECTIONS *grid.across *grid.down);
    double *patches = ARENA_TAKE(&arena, double, FEATURES *grid.across *grid.down);
    struct plane plane = {0};
    struct picture colours = {0};
    const bool ok = !arena.failed && plane_from_picture(rgb, &plane, error) &&
                    cell_histograms(&plane, &grid, cells, error) &&
                    picture_resample(rgb, (struct picture_size){grid.across - 1, grid.down - 1}, &colours, error);
    if (ok)
        add_patches(cells, &colours, patches, moments);
    plane_free(&plane);
    free(colours.values);
    return arena_free(&arena) && ok;
}

/* The root evens out the directions, as a logarithm would (Li, Xie, Wang and Zuo, 2017), and is steadier near zero. */
static bool write_root(struct moments *moments, float *out, struct error *error)
{
    double *matrix = moments->products, mean[FEATURES], root[FEATURES];
    for (int64_t i = 0; i < FEATURES; i++)
        mean[i] = moments->sum[i] / moments->count;
    for (int64_t i = 0; i < FEATURES; i++)
        for (int64_t j = 0; j < FEATURES; j++)
            matrix[i * FEATURES + j] = matrix[i * FEATURES + j] / moments->count - mean[i] * mean[j];
    if (!symmetric_eigen(FEATURES, matrix, root, error))
        return false;
    for (int64_t k = 0; k < FEATURES; k++)
        root[k] = sqrt(sqrt(fmax(root[k], 0) + RIDGE));
    for (int64_t i = 0; i < FEATURES; i++)
        for (int64_t j = i; j < FEATURES; j++) {
            double sum = 0;
            for (int64_t k = 0; k < FEATURES; k++)
                sum += root[k] * matrix[k * FEATURES + i] * matrix[k * FEATURES + j];
            *out++ = (float)(i == j ? sum : M_SQRT2 * sum); /* it stands for (j, i) too */
        }
    for (int64_t i = 0; i < FEATURES; i++)
        out[i] = (float)mean[i];
    return true;
}

static bool halve(struct picture *picture, struct error *error)
{
    const struct picture whole = *picture;
    const struct picture_size size = {(whole.shape.width + 1) / 2, (whole.shape.height + 1) / 2};
    const bool ok = picture_resample(&whole, size, picture, error);
    free(whole.values);
    return ok;
}

static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    struct picture rgb;
    struct moments moments = {0};
    bool ok = rgb_from_picture(in, &rgb, error);
    if (ok)
        rgb_scale_to_peak(&rgb);
    for (int64_t s = 0; ok && s < ((const struct scale_options *)options)->scales; s++)
        ok = (s == 0 || halve(&rgb, error)) && add_scale(&rgb, &moments, error);
    free(rgb.values);
    return ok && write_root(&moments, out, error);
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    (void)options;
    (void)in;
    (void)error;
    *out = (struct image_shape){1, FEATURES * (FEATURES + 1) / 2 + FEATURES, 1};
    return true;
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    return scales_record(options, covariance_descriptor.name, fit, error);
}

const struct descriptor covariance_descriptor = {"patch-covariance", "image", "X",           measure,
                                                 describe,           record,  scales_recall, always_shrinks};
