#include "vision/plane.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

#define BRIGHTEST 1e15F
#define MOST_RADIUS (4 * PLANE_MOST_SIGMA)

struct taps {
    int64_t radius;
    float weight[2 * MOST_RADIUS + 1];
};

static float find_peak(const float *values, int64_t count)
{
    /* Magnitudes are in the order of their bits, and a maximum of integers vectorises. */
    int32_t most = 0;
    for (int64_t i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        most = (bits & INT32_MAX) > most ? bits & INT32_MAX : most;
    }
    float peak;
    memcpy(&peak, &most, sizeof peak);
    return peak;
}

static float brightness(const float *pixel, int64_t channels)
{
    if (channels == 3 || channels == 4)
        return (float)luma(pixel[0], pixel[1], pixel[2]);
    double sum = 0;
    for (int64_t c = 0; c < channels; c++)
        sum += pixel[c];
    return (float)(sum / (double)channels);
}

bool plane_from_picture(const struct picture *picture, struct plane *out, struct error *error)
{
    *out = (struct plane){picture->shape.width, picture->shape.height, NULL};
    int64_t count = out->width * out->height, channels = picture->shape.channels;
    if (count == 0)
        return FAIL(error, "the picture is empty");
    if (!ALLOCATE(out->pixels, count * channels, error))
        return false;
    float *pixels = out->pixels;
    elements_to_f32(picture->type, picture->values, count * channels, pixels);
    if (element_size(picture->type) > 1 && find_peak(pixels, count * channels) > BRIGHTEST)
        return FAIL(error, "a pixel is beyond %g; scale the pictures down", BRIGHTEST);
    for (int64_t i = 0; channels > 1 && i < count; i++)
        pixels[i] = brightness(pixels + i * channels, channels);
    for (int64_t i = 0; picture->type == ELEMENT_U16 && i < count; i++)
        pixels[i] /= 257;
    return true;
}

bool plane_resize(struct plane *plane, struct picture_size size, struct error *error)
{
    struct picture from = {{(int32_t)plane->height, (int32_t)plane->width, 1}, ELEMENT_F32, plane->pixels}, to;
    bool ok = picture_resample(&from, size, &to, error);
    free(plane->pixels);
    *plane = (struct plane){size.width, size.height, to.values};
    return ok;
}

static struct taps gaussian_taps(double sigma, bool differentiate)
{
    struct taps taps = {.radius = lround(4 * sigma)};
    double total = 0;
    for (int64_t i = -taps.radius; i <= taps.radius; i++)
        total += exp(-0.5 * (double)(i * i) / (sigma * sigma));
    for (int64_t i = -taps.radius; i <= taps.radius; i++) {
        double bell = exp(-0.5 * (double)(i * i) / (sigma * sigma)) / total;
        taps.weight[i + taps.radius] = (float)(differentiate ? bell * (double)i / (sigma * sigma) : bell);
    }
    return taps;
}

/* ... c b a | a b c ... x y z | z y x ... */
static int64_t reflect(int64_t i, int64_t length)
{
    while (i < 0 || i >= length)
        i = i < 0 ? -1 - i : 2 * length - 1 - i;
    return i;
}

/* Opposite taps go in together, so that the derivative of a flat region is exactly zero. */
static void add_tap_pair(float *restrict sum, const struct taps *taps, int64_t distance, const float *before,
                         const float *after, int64_t count)
{
    float weight = taps->weight[taps->radius + distance];
    float sign = taps->weight[taps->radius - distance] == weight ? 1 : -1;
    if (distance == 0)
        weight /= 2;
    for (int64_t x = 0; x < count; x++)
        sum[x] += weight * (after[x] + sign * before[x]);
}

bool plane_gaussian(const struct plane *in, double sigma, enum derivative derivative, struct plane *out,
                    struct error *error)
{
    struct taps across = gaussian_taps(sigma, derivative == DERIVATIVE_X);
    struct taps down = gaussian_taps(sigma, derivative == DERIVATIVE_Y);
    int64_t width = in->width, height = in->height, radius = down.radius;
    float *padded;
    *out = (struct plane){width, height, NULL};
    if (!ALLOCATE(out->pixels, width * height, error) || !ALLOCATE(padded, width + 2 * radius, error))
        return false;
    float *line = padded + radius;
    for (int64_t y = 0; y < height; y++) {
        memset(line, 0, (size_t)width * sizeof *line);
        for (int64_t d = 0; d <= radius; d++)
            add_tap_pair(line, &down, d, in->pixels + reflect(y - d, height) * width,
                         in->pixels + reflect(y + d, height) * width, width);
        for (int64_t d = 1; d <= radius; d++) {
            line[-d] = line[reflect(-d, width)];
            line[width - 1 + d] = line[reflect(width - 1 + d, width)];
        }
        for (int64_t d = 0; d <= radius; d++)
            add_tap_pair(out->pixels + y * width, &across, d, line - d, line + d, width);
    }
    free(padded);
    return true;
}

void plane_scale_to_peak(struct plane *plane)
{
    int64_t count = plane->width * plane->height;
    float *pixels = plane->pixels, peak = find_peak(pixels, count);
    for (int64_t i = 0; peak > 0 && i < count; i++)
        pixels[i] /= peak;
}

void plane_free(struct plane *plane)
{
    free(plane->pixels);
    *plane = (struct plane){0};
}
