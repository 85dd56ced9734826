/* One picture on its own: its pixels, and resampling. */
#ifndef SEEP_PICTURE_PICTURE_H
#define SEEP_PICTURE_PICTURE_H

#include "matrix/images.h"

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

/* For uint8 and uint16 alone. */
static inline int64_t picture_white(const struct picture *picture)
{
    return picture->type == ELEMENT_U8 ? UINT8_MAX : UINT16_MAX;
}

static inline int64_t picture_get(const struct picture *picture, int64_t i)
{
    return picture->type == ELEMENT_U8 ? ((const uint8_t *)picture->values)[i] : ((const uint16_t *)picture->values)[i];
}

static inline void picture_set(const struct picture *picture, int64_t i, int64_t value)
{
    if (picture->type == ELEMENT_U8)
        ((uint8_t *)picture->values)[i] = (uint8_t)value;
    else
        ((uint16_t *)picture->values)[i] = (uint16_t)value;
}

/* Brightness, by ITU-R BT.601. */
static inline double luma(double red, double green, double blue)
{
    return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/* Copy between pictures of one size, each grey or RGB and uint8 or uint16. */
void picture_convert(const struct picture *from, const struct picture *to);

/* The size itself if it has no more than this many pixels, or else one of the same proportions with about that many. */
struct picture_size picture_size_within(struct picture_size size, int64_t pixels);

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

#endif
