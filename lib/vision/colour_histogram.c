#include "vision/colour_histogram.h"

#include "base/numbers.h"
#include "vision/rgb.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct colour_options colour_defaults(void)
{
    return (struct colour_options){.hues = 12, .levels = 4};
}

static int64_t count_bins(const struct colour_options *how)
{
    return (1 + (how->levels - 1) * how->hues) * how->levels;
}

/* A position between the centres of two bins, shared linearly between them. */
struct bin_pair {
    int64_t bin[2];
    float share[2];
};

static struct bin_pair share_clamped(float position, int64_t bins)
{
    position = position < 0 ? 0 : position > (float)(bins - 1) ? (float)(bins - 1) : position;
    const int64_t below = (int64_t)position;
    const float part = position - (float)below;
    return (struct bin_pair){{below, min64(below + 1, bins - 1)}, {1 - part, part}};
}

static struct bin_pair share_hue(const float *rgb, float value, float chroma, int64_t hues)
{
    const float r = rgb[0], g = rgb[1], b = rgb[2];
    const float sixths = chroma == 0  ? 0
                         : value == r ? (g - b) / chroma + (g < b ? 6.0F : 0.0F)
                         : value == g ? (b - r) / chroma + 2
                                      : (r - g) / chroma + 4;
    struct bin_pair pair = share_clamped(sixths * (float)hues / 6, hues + 1);
    for (int k = 0; k < 2; k++)
        pair.bin[k] = pair.bin[k] == hues ? 0 : pair.bin[k];
    return pair;
}

static void add_pixel(const struct colour_options *how, const float *rgb, float *bins)
{
    float value = rgb[0], least = rgb[0];
    for (int c = 1; c < 3; c++) {
        value = rgb[c] > value ? rgb[c] : value;
        least = rgb[c] < least ? rgb[c] : least;
    }
    const float levels = (float)how->levels, saturation = value > 0 ? (value - least) / value : 0;
    const struct bin_pair h = share_hue(rgb, value, value - least, how->hues);
    const struct bin_pair s = share_clamped(saturation * (levels - 0.5F), how->levels);
    const struct bin_pair v = share_clamped(value * levels - 0.5F, how->levels);
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            /* Grey has no hue. */
            float *values = bins + (s.bin[i] == 0 ? 0 : 1 + (s.bin[i] - 1) * how->hues + h.bin[j]) * how->levels;
            for (int k = 0; k < 2; k++)
                values[v.bin[k]] += s.share[i] * h.share[j] * v.share[k];
        }
}

/* The root keeps a large plain background from outweighing a small subject. */
static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    struct picture rgb;
    const bool ok = rgb_from_picture(in, &rgb, error);
    const int64_t pixels = (int64_t)rgb.shape.width * rgb.shape.height, bins = count_bins(options);
    memset(out, 0, (size_t)bins * sizeof *out);
    for (int64_t i = 0; ok && i < pixels; i++)
        add_pixel(options, (const float *)rgb.values + 3 * i, out);
    for (int64_t b = 0; ok && b < bins; b++)
        out[b] = cbrtf(out[b] / (float)pixels);
    free(rgb.values);
    return ok;
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    (void)in;
    (void)error;
    *out = (struct image_shape){1, (int32_t)count_bins(options), 1};
    return true;
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    const struct colour_options *how = options;
    const double numbers[] = {(double)how->hues, (double)how->levels};
    return step_record(fit, colour_descriptor.name, numbers, COUNT_OF(numbers), 0, error) != NULL;
}

static bool recall(const struct fit_step *step, void *options, struct error *error)
{
    struct colour_options *how = options;
    return step_integer(step, 0, 2, COLOUR_MOST_HUES, &how->hues, error) &&
           step_integer(step, 1, 2, COLOUR_MOST_LEVELS, &how->levels, error);
}

const struct descriptor colour_descriptor = {"colour-histogram", "image", "X",    measure,
                                             describe,           record,  recall, always_shrinks};
