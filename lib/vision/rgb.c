#include "vision/rgb.h"

#include "base/memory.h"
#include "vision/plane.h"

#include <math.h>

static void copy_scaled(const struct picture *in, const double *values, float *rgb)
{
    const int64_t count = image_size(in->shape), channels = in->shape.channels;
    const bool has_white = in->type == ELEMENT_U8 || in->type == ELEMENT_U16;
    double black = 0, white = has_white ? (double)picture_white(in) : 0;
    for (int64_t i = 0; !has_white && i < count; i++) {
        black = fmin(black, values[i]);
        white = fmax(white, values[i]);
    }
    const double range = white > black ? white - black : 1;
    for (const double *pixel = values; pixel < values + count; pixel += channels) {
        const bool is_rgb = channels == 3 || channels == 4;
        double mean = 0;
        for (int64_t c = 0; !is_rgb && c < channels; c++)
            mean += pixel[c] / (double)channels;
        for (int c = 0; c < 3; c++)
            *rgb++ = (float)((is_rgb ? pixel[c] : mean) / range - black / range);
    }
}

bool rgb_from_picture(const struct picture *in, struct picture *out, struct error *error)
{
    *out = (struct picture){0};
    if (image_size(in->shape) == 0)
        return FAIL(error, "the picture is empty");
    const struct picture_size size =
        picture_size_within((struct picture_size){in->shape.width, in->shape.height}, PHOTO_PIXELS);
    struct picture small;
    double *values = NULL;
    const bool ok = picture_resample(in, size, &small, error) && ALLOCATE(values, image_size(small.shape), error) &&
                    picture_create(out, size.width, size.height, 3, ELEMENT_F32, error);
    if (ok) {
        elements_to_f64(small.type, small.values, image_size(small.shape), values);
        copy_scaled(&small, values, out->values);
    }
    free(small.values);
    free(values);
    return ok;
}

void rgb_scale_to_peak(struct picture *rgb)
{
    plane_scale_to_peak(&(struct plane){3 * (int64_t)rgb->shape.width, rgb->shape.height, rgb->values});
}
