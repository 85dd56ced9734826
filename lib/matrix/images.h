/*
 * An array a row, each of its own size. In `image` it is a picture, stored line by line with the channels of a pixel
 * together. In `patch` it is a list of descriptors: height of them, each of `width` numbers, in one channel.
 */
#ifndef SEEP_MATRIX_IMAGES_H
#define SEEP_MATRIX_IMAGES_H

#include "matrix/matrix.h"
#include "matrix/names.h"

struct image_shape {
    int32_t height, width, channels;
};

struct image_place {
    struct image_shape shape;
    int64_t start; /* in values */
};

/* Start from {.type = ...}. */
struct images {
    enum element type;
    int64_t count, capacity;
    struct image_place *at;
    int64_t value_count, value_capacity;
    void *values;
};

static inline int64_t image_size(struct image_shape shape)
{
    return (int64_t)shape.height * shape.width * shape.channels;
}

static inline void *images_values(const struct images *images, int64_t i)
{
    return element_at(images->type, images->values, images->at[i].start);
}

/* Append an image, whose values the caller then fills; this may move the others. Fails past MOST_IMAGE_VALUES. */
bool images_add(struct images *images, struct image_shape shape, struct error *error);

/* Forget the images and keep the room. */
void images_clear(struct images *images);
void images_free(struct images *images);

bool images_take_rows(const struct images *images, const int64_t *rows, int64_t count, struct images *out,
                      struct error *error);

/* Fails unless the first row's shape is that of another row, naming both by ids, which may be NULL. */
bool image_shapes_agree(struct image_shape first, struct image_shape other, int64_t row, const struct names *ids,
                        struct error *error);

/*
 * The pixels as vectors. The view borrows from images and is not freed.
 * Fails if the sizes differ, naming two rows by ids, which may be NULL.
 */
bool images_view_as_matrix(const struct images *images, const struct names *ids, struct matrix *view,
                           struct error *error);

#endif
