/* TIFF, through libtiff. Its RGBA interface keeps only 8 bits, so plain grey and RGB samples are read as they are. */
#include "base/memory.h"
#include "base/numbers.h"
#include "picture/decode.h"

#include <string.h>
#include <tiffio.h>

struct tiff_source {
    const struct input *in;
    uint64_t at;
    bool is_damaged;
    char complaint[256]; /* libtiff's first */
};

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t size)
{
    struct tiff_source *source = handle;
    if (source->at >= (uint64_t)source->in->size)
        return 0;
    size = min64(size, source->in->size - (int64_t)source->at);
    memcpy(out, source->in->bytes + source->at, (size_t)size);
    source->at += (uint64_t)size;
    return size;
}

static toff_t file_size(thandle_t handle)
{
    return (toff_t)((struct tiff_source *)handle)->in->size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    struct tiff_source *source = handle;
    return source->at = offset + (whence == SEEK_CUR ? source->at : whence == SEEK_END ? file_size(handle) : 0);
}

static int close_nothing(thandle_t handle)
{
    (void)handle;
    return 0;
}

__attribute__((format(printf, 4, 0))) static int note_error(TIFF *tiff, void *handle, const char *module,
                                                            const char *format, va_list arguments)
{
    (void)tiff;
    (void)module;
    struct tiff_source *source = handle;
    if (!source->is_damaged)
        vsnprintf(source->complaint, sizeof source->complaint, format, arguments);
    source->is_damaged = true;
    return 1;
}

/* The JPEG, fax and PackBits decoders only warn of the pixels that they make up. Other warnings concern tags. */
__attribute__((format(printf, 4, 0))) static int note_warning(TIFF *tiff, void *handle, const char *module,
                                                              const char *format, va_list arguments)
{
    const bool loses_pixels =
        module && (strcmp(module, "JPEGLib") == 0 || strncmp(module, "Fax", 3) == 0 || strstr(module, "PackBits"));
    return !loses_pixels || note_error(tiff, handle, module, format, arguments);
}

static bool fail_damaged(TIFF *tiff, struct error *error)
{
    const struct tiff_source *source = TIFFClientdata(tiff);
    return FAIL(error, "not a sound TIFF file: it is cut short or corrupt (%s)", source->complaint);
}

static int short_tag(TIFF *tiff, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static int64_t long_tag(TIFF *tiff, uint32_t tag)
{
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/* A strip or a tile: its place in the picture, and which samples of a pixel it holds. */
struct tile {
    int64_t x, y, width, height;
    int first_sample, samples;
    void *values;
};

static bool read_tile(TIFF *tiff, const struct tile *tile, const struct picture *out)
{
    const uint32_t x = (uint32_t)tile->x, y = (uint32_t)tile->y;
    const uint16_t plane = (uint16_t)tile->first_sample;
    const int64_t lines = min64(tile->height, out->shape.height - tile->y), channels = out->shape.channels;
    const int64_t size = lines * tile->width * tile->samples * element_size(out->type);
    if ((TIFFIsTiled(tiff) ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane), tile->values, size)
                           : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), tile->values, size)) < size)
        return false;
    const struct picture in = {.type = out->type, .values = tile->values};
    for (int64_t i = 0; i < lines; i++)
        for (int64_t j = 0; j < min64(tile->width, out->shape.width - x); j++)
            for (int64_t s = 0; s < tile->samples && plane + s < channels; s++)
                picture_set(out, ((y + i) * out->shape.width + x + j) * channels + plane + s,
                            picture_get(&in, (i * tile->width + j) * tile->samples + s));
    return true;
}

static bool read_samples(TIFF *tiff, const struct picture *out, struct error *error)
{
    const bool is_planar = short_tag(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    struct tile tile = {.width = TIFFIsTiled(tiff) ? long_tag(tiff, TIFFTAG_TILEWIDTH) : out->shape.width,
                        .height = long_tag(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP),
                        .samples = is_planar ? 1 : short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL)};
    struct picture room;
    if (!picture_create(&room, tile.width, min64(tile.height, out->shape.height), tile.samples, out->type, error))
        return false;
    tile.values = room.values;
    bool ok = true;
    for (; ok && tile.first_sample < out->shape.channels; tile.first_sample += tile.samples)
        for (tile.y = 0; ok && tile.y < out->shape.height; tile.y += tile.height)
            for (tile.x = 0; ok && tile.x < out->shape.width; tile.x += tile.width)
                ok = read_tile(tiff, &tile, out);
    free(room.values);
    return ok || fail_damaged(tiff, error);
}

/* Palettes, YCbCr, CMYK, Lab and fewer than 8 bits. Asking for the file's own orientation leaves the turning to us. */
static bool read_converted(TIFF *tiff, bool is_grey, struct decoding *d, struct error *error)
{
    char reason[1024];
    if (!TIFFRGBAImageOK(tiff, reason))
        return FAIL(error, "this kind of TIFF file is not read (%s); convert it to PNG", reason);
    const int64_t width = long_tag(tiff, TIFFTAG_IMAGEWIDTH), height = long_tag(tiff, TIFFTAG_IMAGELENGTH);
    if (!picture_create(&d->picture, width, height, 4, ELEMENT_U8, error) ||
        !memory_check((double)TIFFTileSize64(tiff) * TIFFIsTiled(tiff), "a tile", NULL, error))
        return false;
    const uint32_t *packed = d->picture.values;
    if (!TIFFReadRGBAImageOriented(tiff, (uint32_t)width, (uint32_t)height, d->picture.values, d->orientation, 1))
        return fail_damaged(tiff, error);
    uint8_t *values = d->picture.values;
    for (int64_t i = 0; i < width * height; i++) {
        const uint32_t pixel = packed[i];
        const uint8_t rgba[] = {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel), TIFFGetA(pixel)};
        memcpy(values + i * (is_grey ? 1 : 4), rgba, is_grey ? 1 : 4);
    }
    d->picture.shape.channels = is_grey ? 1 : 4;
    d->is_premultiplied = true;
    return true;
}

static bool read_page(TIFF *tiff, struct decoding *d, struct error *error)
{
    const int model = short_tag(tiff, TIFFTAG_PHOTOMETRIC), bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE);
    const int samples = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL), format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT);
    const bool is_grey = model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_MINISWHITE;
    if (bits > 16 || (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID))
        return FAIL(error, "its pixels are not unsigned integers of up to 16 bits; save the pictures as a .npy stack");
    uint16_t extras = 0, *kinds = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const bool has_alpha = extras > 0 && kinds[0] != EXTRASAMPLE_UNSPECIFIED;
    const int channels = (is_grey ? 1 : 3) + has_alpha;
    if (is_grey && samples > channels)
        return FAIL(error, "it has %d bands; save them as RGB, or the pictures as a .npy stack", samples);
    d->orientation = short_tag(tiff, TIFFTAG_ORIENTATION);
    if ((!is_grey && model != PHOTOMETRIC_RGB) || (bits != 8 && bits != 16) || samples < channels)
        return read_converted(tiff, is_grey, d, error);

    const struct picture *out = &d->picture;
    d->is_premultiplied = has_alpha && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    if (!picture_create(&d->picture, long_tag(tiff, TIFFTAG_IMAGEWIDTH), long_tag(tiff, TIFFTAG_IMAGELENGTH), channels,
                        bits == 16 ? ELEMENT_U16 : ELEMENT_U8, error) ||
        !read_samples(tiff, out, error))
        return false;
    for (int64_t i = 0; model == PHOTOMETRIC_MINISWHITE && i < image_size(out->shape); i += channels)
        picture_set(out, i, picture_white(out) - picture_get(out, i));
    return true;
}

/* Previews and masks are no pages. */
static bool has_more_pages(TIFF *tiff)
{
    while (TIFFReadDirectory(tiff))
        if (!(long_tag(tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            return true;
    return false;
}

bool tiff_decode(const struct input *in, struct decoding *d, struct error *error)
{
    struct tiff_source source = {.in = in};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return FAIL(error, "out of memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, memory_limit() / 2);
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_warning, &source);
    TIFF *tiff = TIFFClientOpenExt("TIFF", "rm", &source, read_bytes, read_bytes, seek, close_nothing, file_size, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff)
        return FAIL(error, "not a sound TIFF file: it is cut short or corrupt (%s)", source.complaint);
    source.is_damaged = false; /* so far, only a tag that libtiff could do without */
    const bool ok = read_page(tiff, d, error) && (!source.is_damaged || fail_damaged(tiff, error)) &&
                    (!has_more_pages(tiff) || FAIL(error, "it has several pages; split them, as tiffsplit does"));
    TIFFClose(tiff);
    return ok;
}
