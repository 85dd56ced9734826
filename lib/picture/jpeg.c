/* JPEG, through libjpeg. */
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "picture/decode.h"
#include "picture/orientation.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

/* Each scan of a progressive file visits the whole image. Encoders write about ten. */
enum { MOST_SCANS = 100 };

struct jpeg_context {
    jmp_buf place;
    struct error *error;
    const JOCTET *start; /* of the file */
    bool is_in_scan;     /* the last marker was followed by coded pixels */
};

static void fail_with(j_common_ptr jpeg, const char *message)
{
    struct jpeg_context *context = jpeg->client_data;
    error_set(context->error, "not a sound JPEG file: %s", message);
    longjmp(context->place, 1);
}

static void give_up(j_common_ptr jpeg)
{
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    fail_with(jpeg, message);
}

/*
 * Bytes before a marker are harmless after a table or a header. After coded pixels they show that the decoder lost its
 * place and finished early, unless they are one byte repeated, with which some cameras pad a frame.
 */
static bool are_stray_bytes_harmless(j_decompress_ptr jpeg)
{
    const struct jpeg_context *context = jpeg->client_data;
    const int64_t count = jpeg->err->msg_parm.i[0];
    const JOCTET *end = jpeg->src->next_input_byte;
    if (!context->is_in_scan)
        return true;
    if (count < 1 || count > end - context->start)
        return false;
    return (count > 1 || end[-1] == 0) && memcmp(end - count, end - count + 1, (size_t)count - 1) == 0;
}

/* libjpeg only warns of a cut or corrupt file, and makes up the missing pixels. These few warnings lose none. */
static void give_up_on_damage(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level >= 0)
        ((struct jpeg_context *)jpeg->client_data)->is_in_scan = code == JTRC_SOS_PARAMS || code == JTRC_RST;
    else if (code == JWRN_EXTRANEOUS_DATA
                 ? !are_stray_bytes_harmless((j_decompress_ptr)jpeg)
                 : code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        give_up(jpeg);
}

static void count_scans(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_SCANS)
        fail_with(jpeg, "it has too many scans");
}

/* Adobe's CMYK is stored inverted, so that multiplying by its K gives RGB. */
static void cmyk_to_rgb(struct picture *picture, bool is_inverted)
{
    uint8_t *values = picture->values;
    const int flip = is_inverted ? 0 : UINT8_MAX;
    picture->shape.channels = 3;
    for (int64_t i = 0; i < image_size(picture->shape); i++)
        values[i] = (uint8_t)(((values[i / 3 * 4 + i % 3] ^ flip) * (values[i / 3 * 4 + 3] ^ flip) + 127) / 255);
}

/* XMP is kept under the same marker as EXIF. */
static int find_orientation(j_decompress_ptr jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > 4 && memcmp(marker->data, "Exif", 4) == 0)
            return exif_orientation(marker->data, marker->data_length);
    return 0;
}

static unsigned choose_reduction(const struct decoding *d)
{
    const struct picture_size least = oriented_size(d->least, d->orientation);
    unsigned by = least.width > 0 && d->full.width * d->full.height > d->whole_up_to ? DCTSIZE : 1;
    while (by > 1 && (d->full.width < by * least.width || d->full.height < by * least.height))
        by /= 2;
    return by;
}

static bool read_pixels(j_decompress_ptr jpeg, const struct input *in, struct decoding *d, struct error *error)
{
    struct picture *out = &d->picture;
    jpeg_mem_src(jpeg, (const unsigned char *)in->bytes, (unsigned long)in->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    d->orientation = find_orientation(jpeg);
    d->full = (struct picture_size){jpeg->image_width, jpeg->image_height};
    /* A picture past the limits is left whole, to be refused for its true size. */
    if (max64(d->full.width, d->full.height) <= MOST_IMAGE_SIDE && d->full.width * d->full.height <= MOST_IMAGE_VALUES)
        jpeg->scale_denom = jpeg->scale_num * choose_reduction(d);
    if (jpeg_has_multiple_scans(jpeg)) /* then every coefficient is held, whatever the scale */
        jpeg->mem->max_memory_to_use = memory_limit() / 2;
    jpeg_calc_output_dimensions(jpeg);
    if (!picture_create(out, jpeg->output_width, jpeg->output_height, jpeg->output_components, ELEMENT_U8, error))
        return false;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW line = (JSAMPROW)out->values + (int64_t)jpeg->output_scanline * out->shape.width * out->shape.channels;
        jpeg_read_scanlines(jpeg, &line, 1);
    }
    jpeg_finish_decompress(jpeg);
    if (out->shape.channels == 4)
        cmyk_to_rgb(out, jpeg->saw_Adobe_marker);
    return out->shape.channels == 1 || out->shape.channels == 3 ||
           FAIL(error, "the JPEG file is neither grey nor colour");
}

static bool try_pixels(j_decompress_ptr jpeg, struct jpeg_progress_mgr *progress, const struct input *in,
                       struct decoding *d)
{
    struct jpeg_context *context = jpeg->client_data;
    if (setjmp(context->place))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = progress;
    return read_pixels(jpeg, in, d, context->error);
}

bool jpeg_decode(const struct input *in, struct decoding *d, struct error *error)
{
    struct jpeg_context context = {.error = error, .start = (const JOCTET *)in->bytes};
    struct jpeg_error_mgr handlers;
    struct jpeg_progress_mgr progress = {.progress_monitor = count_scans};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&handlers), .client_data = &context};
    handlers.error_exit = give_up;
    handlers.emit_message = give_up_on_damage;
    bool ok = try_pixels(&jpeg, &progress, in, d);
    jpeg_destroy_decompress(&jpeg);
    return ok;
}
