/* WebP, through libwebp. */
#include "picture/decode.h"
#include "picture/orientation.h"

#include <string.h>
#include <webp/decode.h>

/* After RIFF's header come chunks: a tag, a length from its low byte up, and the bytes padded to an even count. */
static int find_orientation(const struct input *in)
{
    for (int64_t at = 12, size; at + 8 <= in->size; at += 8 + size + size % 2) {
        const uint8_t *chunk = (const uint8_t *)in->bytes + at;
        size = chunk[4] | chunk[5] << 8 | chunk[6] << 16 | (int64_t)chunk[7] << 24;
        if (memcmp(chunk, "EXIF", 4) == 0 && at + 8 + size <= in->size)
            return exif_orientation(chunk + 8, size);
    }
    return 0;
}

bool webp_decode(const struct input *in, struct decoding *d, struct error *error)
{
    const uint8_t *bytes = (const uint8_t *)in->bytes;
    WebPBitstreamFeatures header;
    if (WebPGetFeatures(bytes, (size_t)in->size, &header) != VP8_STATUS_OK)
        return FAIL(error, "not a sound WebP file: its header is cut short or corrupt");
    if (header.has_animation)
        return FAIL(error, "this WebP file is an animation; save one frame of it");
    const int channels = header.has_alpha ? 4 : 3;
    if (!picture_create(&d->picture, header.width, header.height, channels, ELEMENT_U8, error))
        return false;
    d->orientation = find_orientation(in);
    return (header.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(bytes, (size_t)in->size, d->picture.values,
                                                                       (size_t)image_size(d->picture.shape),
                                                                       header.width * channels) ||
           FAIL(error, "not a sound WebP file: it is cut short or corrupt");
}
