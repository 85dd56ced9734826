/* PNG, through libpng. Its simplified interface is not used, because it applies gamma and so changes the values. */
#include "array/stored.h"
#include "picture/decode.h"
#include "picture/orientation.h"

#include <png.h>
#include <string.h>

struct png_source {
    const char *at, *end;
};

static void read_bytes(png_structp png, png_bytep out, size_t size)
{
    struct png_source *source = png_get_io_ptr(png);
    if (size > (size_t)(source->end - source->at))
        png_error(png, "it is cut short");
    memcpy(out, source->at, size);
    source->at += size;
}

static void give_up(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), "not a sound PNG file: %s", message);
    png_longjmp(png, 1);
}

/* Warnings concern colour profiles and the like, which are not used. */
static void ignore(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static bool read_pixels(png_structp png, png_infop info, int64_t file_size, struct decoding *d, struct error *error)
{
    struct picture *out = &d->picture;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);
    png_set_expand(png);
    if (needs_swap(true))
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    int64_t height = png_get_image_height(png, info), line = (int64_t)png_get_rowbytes(png, info);
    if (!picture_create(out, png_get_image_width(png, info), height, png_get_channels(png, info),
                        png_get_bit_depth(png, info) == 16 ? ELEMENT_U16 : ELEMENT_U8, error) ||
        !input_may_inflate("the image", file_size, height * line, error))
        return false;
    for (int64_t i = 0; i < passes * height; i++)
        png_read_row(png, (png_bytep)out->values + i % height * line, NULL);
    png_read_end(png, info);
    png_uint_32 size;
    png_bytep exif;
    if (png_get_eXIf_1(png, info, &size, &exif))
        d->orientation = exif_orientation(exif, size);
    return true;
}

static bool try_pixels(png_structp png, png_infop info, int64_t file_size, struct decoding *d, struct error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, file_size, d, error);
}

bool png_decode(const struct input *in, struct decoding *d, struct error *error)
{
    struct png_source source = {in->bytes, in->bytes + in->size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool ok = info ? try_pixels(png, info, in->size, d, error) : FAIL(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
