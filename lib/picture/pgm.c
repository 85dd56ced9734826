/* Netpbm's grey PGM (P2, P5) and colour PPM (P3, P6). Values are stretched so that the stated maximum is white. */
#include "picture/decode.h"

#include <ctype.h>
#include <string.h>

/* The next number, past blanks and comments, or -1. The input's final NUL stops it. */
static int64_t next_number(const char **at)
{
    while (isspace((unsigned char)**at) || **at == '#')
        *at += **at == '#' ? strcspn(*at, "\r\n") : 1;
    if (!isdigit((unsigned char)**at))
        return -1;
    int64_t number = 0;
    while (isdigit((unsigned char)**at) && number <= INT32_MAX)
        number = number * 10 + (*(*at)++ - '0');
    return number;
}

static int64_t next_binary(const char **at, bool is_wide)
{
    int64_t value = (uint8_t) * (*at)++;
    return is_wide ? value << 8 | (uint8_t) * (*at)++ : value;
}

bool pgm_decode(const struct input *in, struct decoding *d, struct error *error)
{
    struct picture *out = &d->picture;
    const char *at = in->bytes + 2;
    bool is_plain = in->bytes[1] < '4';
    int channels = in->bytes[1] == '3' || in->bytes[1] == '6' ? 3 : 1;
    int64_t width = next_number(&at), height = next_number(&at), most = next_number(&at);
    if (width < 0 || height < 0 || most < 1 || most > UINT16_MAX || !isspace((unsigned char)*at++))
        return FAIL(error, "the PGM header is corrupt or cut short");
    bool is_wide = most > UINT8_MAX;
    int64_t white = is_wide ? UINT16_MAX : UINT8_MAX,
            room = (in->bytes + in->size - at) / (is_wide && !is_plain ? 2 : 1);
    if (width > 0 && height > room / channels / width)
        return FAIL(error, "cut short or corrupt: the file is too small for an image of %" PRId64 "x%" PRId64, width,
                    height);
    if (!picture_create(out, width, height, channels, is_wide ? ELEMENT_U16 : ELEMENT_U8, error))
        return false;

    for (int64_t i = 0, count = image_size(out->shape); i < count; i++) {
        int64_t value = is_plain ? next_number(&at) : next_binary(&at, is_wide);
        if (value < 0 || value > most)
            return FAIL(error, "pixel %" PRId64 " is missing, or not a number from 0 to %" PRId64, i / channels + 1,
                        most);
        if (most != white)
            value = (value * white + most / 2) / most;
        picture_set(out, i, value);
    }
    return true;
}
