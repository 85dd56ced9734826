/* JPEG, through libjpeg. */
#include "picture/picture.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

/* Each scan of a progressive file visits the whole image. Encoders write about ten. */
enum { MOST_SCANS = 100 };

struct escape {
    jmp_buf place;
    struct error *error;
};

static void escape_with(j_common_ptr jpeg, const char *message)
{
    struct escape *escape = jpeg->client_data;
    error_set(escape->error, "not a sound JPEG file: %s", message);
    longjmp(escape->place, 1);
}

static void give_up(j_common_ptr jpeg)
{
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    escape_with(jpeg, message);
}

/* libjpeg only warns of a cut or corrupt file, and makes up the missing pixels. These few warnings lose none. */
static void give_up_on_damage(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
        code != JWRN_NOT_SEQUENTIAL)
        give_up(jpeg);
}

static void count_scans(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_SCANS)
        escape_with(jpeg, "it has too many scans");
}

/* Adobe's CMYK is stored inverted, so that multiplying by its K gives RGB. */
static void cmyk_to_rgb(struct picture *picture)
{
    uint8_t *values = picture->values;
    picture->shape.channels = 3;
    for (int64_t i = 0; i < image_size(picture->shape); i++)
        values[i] = (uint8_t)((values[i / 3 * 4 + i % 3] * values[i / 3 * 4 + 3] + 127) / 255);
}

static bool read_pixels(j_decompress_ptr jpeg, const struct input *in, struct picture *out, struct error *error)
{
    jpeg_mem_src(jpeg, (const unsigned char *)in->bytes, (unsigned long)in->size);
    jpeg_read_header(jpeg, TRUE);
    jpeg_calc_output_dimensions(jpeg);
    if (!picture_create(out, jpeg->output_width, jpeg->output_height, jpeg->output_components, ELEMENT_U8, error))
        return false;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW line = (JSAMPROW)out->values + (int64_t)jpeg->output_scanline * out->shape.width * out->shape.channels;
        jpeg_read_scanlines(jpeg, &line, 1);
    }
    if (out->shape.channels == 4)
        cmyk_to_rgb(out);
    return out->shape.channels == 1 || out->shape.channels == 3 ||
           FAIL(error, "the JPEG file is neither grey nor colour");
}

static bool try_pixels(j_decompress_ptr jpeg, struct jpeg_progress_mgr *progress, const struct input *in,
                       struct picture *out)
{
    struct escape *escape = jpeg->client_data;
    if (setjmp(escape->place))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = progress;
    return read_pixels(jpeg, in, out, escape->error);
}

bool jpeg_decode(const struct input *in, struct picture *out, struct error *error)
{
    struct escape escape = {.error = error};
    struct jpeg_error_mgr handlers;
    struct jpeg_progress_mgr progress = {.progress_monitor = count_scans};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&handlers), .client_data = &escape};
    handlers.error_exit = give_up;
    handlers.emit_message = give_up_on_damage;
    bool ok = try_pixels(&jpeg, &progress, in, out);
    jpeg_destroy_decompress(&jpeg);
    return ok;
}
