/* One picture on its own: decoding and resampling. */
#ifndef SEEP_PICTURE_PICTURE_H
#define SEEP_PICTURE_PICTURE_H

#include "matrix/images.h"
#include "text/input.h"

/* Laid out as in struct images. */
struct picture {
    struct image_shape shape;
    enum element type;
    void *values; /* from malloc, unless the picture is a view */
};

struct picture_size {
    int64_t width, height;
};

static inline struct picture images_view(const struct images *images, int64_t i)
{
    return (struct picture){images->at[i].shape, images->type, images_values(images, i)};
}

/* Parse WxH. */
bool picture_size_parse(const char *text, struct picture_size *size, struct error *error);

/* A black picture. Fails past the limits on size. */
bool picture_create(struct picture *picture, int64_t width, int64_t height, int channels, enum element type,
                    struct error *error);

/*
 * Resample with a triangle filter, widened when shrinking so that every pixel counts; this is Pillow's BILINEAR.
 * uint8, uint16 and float64 keep their type, and the others become float32. O(pixels).
 */
bool picture_resample(const struct picture *in, struct picture_size size, struct picture *out, struct error *error);

/* Resample every picture, on all cores. */
bool images_resize(struct images *images, struct picture_size size, struct error *error);

/*
 * Decode a file as uint8 or uint16, in grey or RGB, without gamma or transparency. A file that is cut short is an
 * error. The caller frees the values, even after a failure.
 */
bool picture_decode(const struct input *in, struct picture *out, struct error *error);
bool png_decode(const struct input *in, struct picture *out, struct error *error);
bool jpeg_decode(const struct input *in, struct picture *out, struct error *error);
bool pgm_decode(const struct input *in, struct picture *out, struct error *error);

#endif
