#include "picture/orientation.h"

#include "base/buffer.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

static const char EXIF_HEADER[6] = "Exif";

int exif_orientation(const void *bytes, int64_t size)
{
    struct buffer block = {0};
    if (size < (int64_t)sizeof EXIF_HEADER || memcmp(bytes, EXIF_HEADER, sizeof EXIF_HEADER) != 0)
        buffer_add(&block, EXIF_HEADER, sizeof EXIF_HEADER);
    buffer_add(&block, bytes, size);
    ExifData *data = block.failed ? NULL : exif_data_new_from_data((unsigned char *)block.bytes, (unsigned)block.size);
    const ExifEntry *entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int64_t code = 0;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        code = exif_get_short(entry->data, exif_data_get_byte_order(data));
    else if (entry && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
        code = exif_get_long(entry->data, exif_data_get_byte_order(data));
    exif_data_unref(data);
    buffer_free(&block);
    return code <= 8 ? (int)code : 0;
}

struct picture_size oriented_size(struct picture_size size, int orientation)
{
    return orientation >= 5 && orientation <= 8 ? (struct picture_size){size.height, size.width} : size;
}

bool picture_orient(struct picture *picture, int orientation, struct error *error)
{
    if (orientation < 2 || orientation > 8)
        return true;
    const int64_t width = picture->shape.width, height = picture->shape.height;
    const struct picture_size size = oriented_size((struct picture_size){width, height}, orientation);
    struct picture upright;
    if (!picture_create(&upright, size.width, size.height, picture->shape.channels, picture->type, error))
        return false;

    /* The stored corner that is shown at the top left, and the steps from it for a pixel right and a pixel down. */
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const int64_t corner = from_right * (width - 1) + from_bottom * (height - 1) * width;
    const struct picture_size step =
        oriented_size((struct picture_size){from_right ? -1 : 1, from_bottom ? -width : width}, orientation);
    const int64_t bytes = picture->shape.channels * element_size(picture->type);
    char *out = upright.values;
    for (int64_t y = 0; y < size.height; y++)
        for (int64_t x = 0; x < size.width; x++, out += bytes)
            memcpy(out, (char *)picture->values + (corner + x * step.width + y * step.height) * bytes, (size_t)bytes);
    free(picture->values);
    *picture = upright;
    return true;
}
