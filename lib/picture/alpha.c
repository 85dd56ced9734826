#include "picture/alpha.h"

#include "base/numbers.h"

/* Solid is within a quarter of the picture's greatest opacity, and light is at least half-way to white. */
static bool is_light_where_solid(const struct picture *picture, bool is_premultiplied)
{
    const int64_t colours = picture->shape.channels - 1, count = image_size(picture->shape);
    int64_t most = 0;
    for (int64_t i = colours; i < count; i += colours + 1)
        most = max64(most, picture_get(picture, i));
    for (int64_t i = 0; i < count; i += colours + 1) {
        const int64_t alpha = picture_get(picture, i + colours);
        for (int64_t c = 0; 4 * alpha >= 3 * most && c < colours; c++)
            if (2 * picture_get(picture, i + c) < (is_premultiplied ? alpha : picture_white(picture)))
                return false;
    }
    return true;
}

void picture_flatten(struct picture *picture, bool is_premultiplied)
{
    const int64_t colours = picture->shape.channels - 1, count = image_size(picture->shape);
    const int64_t white = picture_white(picture);
    const int64_t background = is_light_where_solid(picture, is_premultiplied) ? 0 : white;
    for (int64_t i = 0, stored = 0; i < count; i += colours + 1) {
        const int64_t alpha = picture_get(picture, i + colours);
        for (int64_t c = 0; c < colours; c++) {
            const int64_t value = picture_get(picture, i + c);
            const int64_t mixed = value * (is_premultiplied ? white : alpha) + background * (white - alpha);
            picture_set(picture, stored++, alpha == white ? value : min64((mixed + white / 2) / white, white));
        }
    }
    picture->shape.channels = (int32_t)colours;
}
