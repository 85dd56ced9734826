#include "picture/decode.h"

#include "base/numbers.h"
#include "picture/alpha.h"
#include "picture/orientation.h"

#include <string.h>

typedef bool decoder(const struct input *in, struct decoding *d, struct error *error);

/* By content, since a PNG or WebP file is often named .jpg. */
static decoder *find_decoder(const struct input *in)
{
    if (input_starts_with(in, "\x89PNG", 4))
        return png_decode;
    if (input_starts_with(in, "\xff\xd8", 2))
        return jpeg_decode;
    if (input_starts_with(in, "RIFF", 4) && in->size >= 12 && memcmp(in->bytes + 8, "WEBP", 4) == 0)
        return webp_decode;
    static const char tiff_magics[][5] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
    for (int64_t i = 0; i < COUNT_OF(tiff_magics); i++)
        if (input_starts_with(in, tiff_magics[i], 4))
            return tiff_decode;
    const bool is_pgm = in->size >= 3 && in->bytes[0] == 'P' && in->bytes[1] && strchr("2356", in->bytes[1]) &&
                        strchr(" \t\r\n#", in->bytes[2]);
    return is_pgm ? pgm_decode : NULL;
}

bool picture_recognise(const struct input *in)
{
    return find_decoder(in) != NULL;
}

bool picture_decode(const struct input *in, struct decoding *d, struct error *error)
{
    decoder *decode = find_decoder(in);
    if (!decode)
        return FAIL(error, "this is not a " PICTURE_FORMATS " image; convert it to one");
    if (!decode(in, d, error))
        return false;
    if (d->picture.shape.channels % 2 == 0)
        picture_flatten(&d->picture, d->is_premultiplied);
    if (d->full.width == 0)
        d->full = (struct picture_size){d->picture.shape.width, d->picture.shape.height};
    d->full = oriented_size(d->full, d->orientation);
    return picture_orient(&d->picture, d->orientation, error);
}
