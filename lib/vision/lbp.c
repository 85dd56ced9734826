#include "vision/lbp.h"

#include "base/numbers.h"
#include "vision/plane.h"
#include "vision/rgb.h"

#include <math.h>
#include <stdlib.h>

/* The 58 uniform patterns, whose ring of neighbours changes at most twice, and one bin for all the others. */
enum { NEIGHBOURS = 8, CODES = 1 << NEIGHBOURS, PATTERNS = 59 };

/* A neighbour must be brighter by more than the noise of a flat region: between 2 and 3 levels of 255. */
#define NOISE 0.009F

static void find_differences(const struct plane *plane, int64_t x, int64_t y, float *difference)
{
    const float *line = plane->pixels + y * plane->width;
    const float *above = y > 0 ? line - plane->width : line,
                *below = y + 1 < plane->height ? line + plane->width : line;
    const int64_t left = max64(x - 1, 0), right = min64(x + 1, plane->width - 1);
    const float ring[NEIGHBOURS] = {line[right], below[right], below[x], below[left],
                                    line[left],  above[left],  above[x], above[right]};
    for (int k = 0; k < NEIGHBOURS; k++)
        difference[k] = ring[k] - line[x];
}

static float mean_magnitude(const struct plane *plane)
{
    double total = 0;
    for (int64_t y = 0; y < plane->height; y++)
        for (int64_t x = 0; x < plane->width; x++) {
            float difference[NEIGHBOURS], sum = 0;
            find_differences(plane, x, y, difference);
            for (int k = 0; k < NEIGHBOURS; k++)
                sum += fabsf(difference[k]);
            total += sum;
        }
    return (float)(total / (double)(NEIGHBOURS * plane->width * plane->height));
}

static void write_shares(const int64_t *counts, int64_t pixels, float *out)
{
    int64_t others = pixels;
    for (unsigned code = 0; code < CODES; code++)
        if (__builtin_popcount(code ^ (code >> 1 | (code & 1) << (NEIGHBOURS - 1))) <= 2) {
            *out++ = sqrtf((float)counts[code] / (float)pixels);
            others -= counts[code];
        }
    *out = sqrtf((float)others / (float)pixels);
}

static void describe_scale(const struct plane *plane, float *out)
{
    int64_t signs[CODES] = {0}, magnitudes[CODES] = {0};
    const float typical = mean_magnitude(plane);
    for (int64_t y = 0; y < plane->height; y++)
        for (int64_t x = 0; x < plane->width; x++) {
            float difference[NEIGHBOURS];
            int sign = 0, magnitude = 0;
            find_differences(plane, x, y, difference);
            for (int k = 0; k < NEIGHBOURS; k++) {
                sign |= (difference[k] > NOISE) << k;
                magnitude |= (fabsf(difference[k]) > typical) << k;
            }
            signs[sign]++;
            magnitudes[magnitude]++;
        }
    write_shares(signs, plane->width * plane->height, out);
    write_shares(magnitudes, plane->width * plane->height, out + PATTERNS);
}

static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    struct picture rgb;
    struct plane plane = {0};
    bool ok = rgb_from_picture(in, &rgb, error) && plane_from_picture(&rgb, &plane, error);
    if (ok)
        plane_scale_to_peak(&plane);
    for (int64_t s = 0; ok && s < ((const struct scale_options *)options)->scales; s++) {
        ok =
            s == 0 || plane_resize(&plane, (struct picture_size){(plane.width + 1) / 2, (plane.height + 1) / 2}, error);
        if (ok)
            describe_scale(&plane, out + s * 2 * PATTERNS);
    }
    plane_free(&plane);
    free(rgb.values);
    return ok;
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    (void)in;
    (void)error;
    *out = (struct image_shape){1, (int32_t)(((const struct scale_options *)options)->scales * 2 * PATTERNS), 1};
    return true;
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    return scales_record(options, lbp_descriptor.name, fit, error);
}

const struct descriptor lbp_descriptor = {"lbp",    "image", "X",           measure,
                                          describe, record,  scales_recall, always_shrinks};
