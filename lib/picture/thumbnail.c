#include "picture/thumbnail.h"

#include "base/memory.h"

#include <math.h>
#include <png.h>

static void stretch(const struct picture *picture, uint8_t *bytes)
{
    const int64_t count = image_size(picture->shape);
    double least = 0, most = picture->type == ELEMENT_U8 ? UINT8_MAX : 0;
    for (int64_t i = 0; picture->type != ELEMENT_U8 && i < count; i++) {
        least = fmin(least, element_value(picture->type, picture->values, i));
        most = fmax(most, element_value(picture->type, picture->values, i));
    }
    for (int64_t i = 0; most > least && i < count; i++)
        bytes[i] =
            (uint8_t)lround(UINT8_MAX * ((element_value(picture->type, picture->values, i) - least) / (most - least)));
}

static bool encode(const struct picture *picture, struct buffer *png, struct error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->shape.width,
                       .height = (png_uint_32)picture->shape.height,
                       .format = picture->shape.channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    struct arena arena = {.error = error};
    uint8_t *bytes = ARENA_TAKE(&arena, uint8_t, image_size(picture->shape)), *file = ARENA_TAKE(&arena, uint8_t, size);
    if (!arena.failed)
        stretch(picture, bytes);
    const bool ok = !arena.failed && (png_image_write_to_memory(&image, file, &size, 0, bytes, 0, NULL) ||
                                      FAIL(error, "cannot make the PNG: %s", image.message));
    if (ok)
        buffer_add(png, file, (int64_t)size);
    arena_free(&arena);
    return ok && buffer_check(png, error);
}

bool thumbnail_of_picture(const struct picture *picture, int64_t pixels, struct buffer *png, struct error *error)
{
    const struct picture_size full = {picture->shape.width, picture->shape.height};
    if (picture->shape.channels != 1 && picture->shape.channels != 3)
        return FAIL(error, "a picture of %d channels cannot be shown", picture->shape.channels);
    if (full.width * full.height <= pixels)
        return encode(picture, png, error);
    struct picture small = {0};
    const bool ok =
        picture_resample(picture, picture_size_within(full, pixels), &small, error) && encode(&small, png, error);
    free(small.values);
    return ok;
}

bool thumbnail_of_file(const struct picture_file *file, int64_t pixels, struct buffer *png, struct error *error)
{
    /* The file's own proportions count, not those to which pack may have brought it. */
    const int64_t side = (int64_t)sqrt((double)pixels / 2);
    struct decoding d = {.whole_up_to = pixels, .least = {side, side}};
    struct input in = {0};
    const bool ok = picture_file_read(file, &in, error) && picture_decode(&in, &d, error) &&
                    thumbnail_of_picture(&d.picture, pixels, png, error);
    free(d.picture.values);
    input_free(&in);
    return ok;
}
