#include "matrix/images.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"

#include <string.h>

bool images_add(struct images *images, struct image_shape shape, struct error *error)
{
    int64_t size = size_product(size_product(shape.height, shape.width), shape.channels);
    if (shape.width < 1 || shape.channels < 1 || size > MOST_IMAGE_VALUES)
        return FAIL(error, "an image of %d x %d x %d is empty or past the limit of %d values", shape.width,
                    shape.height, shape.channels, MOST_IMAGE_VALUES);
    if (!GROW(images->at, images->capacity, images->count + 1, error) ||
        !grow(&images->values, &images->value_capacity, max64(images->value_count + size, 1),
              (size_t)element_size(images->type), error))
        return false;
    images->at[images->count++] = (struct image_place){shape, images->value_count};
    images->value_count += size;
    return true;
}

void images_clear(struct images *images)
{
    images->count = images->value_count = 0;
}

void images_free(struct images *images)
{
    free(images->at);
    free(images->values);
    *images = (struct images){0};
}

bool images_take_rows(const struct images *images, const int64_t *rows, int64_t count, struct images *out,
                      struct error *error)
{
    *out = (struct images){.type = images->type};
    for (int64_t i = 0; i < count; i++) {
        struct image_shape shape = images->at[rows[i]].shape;
        if (!images_add(out, shape, error)) {
            images_free(out);
            return false;
        }
        memcpy(images_values(out, i), images_values(images, rows[i]),
               (size_t)(image_size(shape) * element_size(images->type)));
    }
    return true;
}

bool image_shapes_agree(struct image_shape first, struct image_shape other, int64_t row, const struct names *ids,
                        struct error *error)
{
    struct row_number first_number, other_number;
    return memcmp(&first, &other, sizeof first) == 0 ||
           FAIL(error,
                "pixels are vectors only when the images have one size, but %s is %dx%d with %d channel%s and "
                "%s is %dx%d with %d; give pack --resize %dx%d, or describe them with hog",
                row_id(ids, 0, &first_number), first.width, first.height, first.channels, plural(first.channels),
                row_id(ids, row, &other_number), other.width, other.height, other.channels, first.width, first.height);
}

bool images_view_as_matrix(const struct images *images, const struct names *ids, struct matrix *view,
                           struct error *error)
{
    struct image_shape first = images->count > 0 ? images->at[0].shape : (struct image_shape){0};
    for (int64_t i = 1; i < images->count; i++)
        if (!image_shapes_agree(first, images->at[i].shape, i, ids, error))
            return false;
    *view = (struct matrix){
        .rows = images->count, .columns = image_size(first), .type = images->type, .values = images->values};
    return true;
}
