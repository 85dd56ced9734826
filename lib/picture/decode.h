/* From the bytes of a file to the picture that a viewer would show. */
#ifndef SEEP_PICTURE_DECODE_H
#define SEEP_PICTURE_DECODE_H

#include "picture/picture.h"
#include "text/input.h"

#define PICTURE_FORMATS "PNG, JPEG, WebP, TIFF or PGM"

/* Set the first two, or leave them zero to get every pixel. */
struct decoding {
    int64_t whole_up_to;       /* pixels; a JPEG file with more may be decoded at 1/2, 1/4 or 1/8 of its size, */
    struct picture_size least; /* but not below this */

    struct picture picture;   /* the caller frees its values, even after a failure */
    struct picture_size full; /* the size without that reduction */
    int orientation;          /* EXIF's code from 1 to 8, or 0 */
    bool is_premultiplied;    /* the colours have been multiplied by the alpha channel */
};

/* Do the first bytes belong to one of the formats? */
bool picture_recognise(const struct input *in);

/* uint8 or uint16, grey or RGB, upright and opaque. Gamma is not applied. A cut or corrupt file is an error. */
bool picture_decode(const struct input *in, struct decoding *d, struct error *error);

/* The formats. Each gives the pixels as they are stored, where a second or fourth channel is alpha. */
bool png_decode(const struct input *in, struct decoding *d, struct error *error);
bool jpeg_decode(const struct input *in, struct decoding *d, struct error *error);
bool webp_decode(const struct input *in, struct decoding *d, struct error *error);
bool tiff_decode(const struct input *in, struct decoding *d, struct error *error);
bool pgm_decode(const struct input *in, struct decoding *d, struct error *error);

#endif
