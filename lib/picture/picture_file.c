#include "picture/picture_file.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

uint32_t picture_checksum(const struct input *in)
{
    return (uint32_t)crc32_z(0, (const Bytef *)in->bytes, (z_size_t)in->size);
}

bool picture_files_add(struct names *files, const struct picture_file *file, struct error *error)
{
    struct buffer text = {0};
    buffer_print(&text, "%08" PRIx32 " %" PRId64 " %dx%dx%d %s %s", file->checksum, file->bytes, file->shape.width,
                 file->shape.height, file->shape.channels, element_name(file->type), file->path);
    const bool ok = buffer_check(&text, error) && names_add(files, buffer_text(&text), error);
    buffer_free(&text);
    return ok;
}

/* A number up to `most` and then `after`, or else -1. */
static int64_t next_field(const char **at, int base, int64_t most, const char *after)
{
    char *end;
    const int64_t value = strtoll(*at, &end, base);
    if (end == *at || value > most || strncmp(end, after, strlen(after)) != 0)
        return -1;
    *at = end + strlen(after);
    return value;
}

bool picture_files_at(const struct names *files, int64_t row, struct picture_file *file, struct error *error)
{
    const char *at = row < files->count ? names_at(files, row) : "";
    const int64_t checksum = next_field(&at, 16, UINT32_MAX, " "), bytes = next_field(&at, 10, INT64_MAX, " ");
    const int64_t width = next_field(&at, 10, MOST_IMAGE_SIDE, "x"), height = next_field(&at, 10, MOST_IMAGE_SIDE, "x");
    const int64_t channels = next_field(&at, 10, 3, " uint"), bits = next_field(&at, 10, 16, " ");
    if (checksum < 0 || bytes < 0 || width < 1 || height < 1 || (channels != 1 && channels != 3) ||
        (bits != 8 && bits != 16) || *at != '/')
        return FAIL(error, "the stream's note of the file of row %" PRId64 " is corrupt", row + 1);
    *file = (struct picture_file){(uint32_t)checksum,
                                  bytes,
                                  {(int32_t)height, (int32_t)width, (int32_t)channels},
                                  bits == 8 ? ELEMENT_U8 : ELEMENT_U16,
                                  at};
    return true;
}

bool picture_file_read(const struct picture_file *file, struct input *in, struct error *error)
{
    struct stat status;
    *in = (struct input){0};
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
        return FAIL(error, "the picture %s is needed, and is not there; put it back, or pack the pictures again",
                    file->path);
    return input_read(file->path, in, error) &&
           ((in->size == file->bytes && picture_checksum(in) == file->checksum) ||
            FAIL(error, "the picture %s has changed since it was packed; put it back, or pack the pictures again",
                 file->path));
}

const char *picture_files_path(const struct names *files, int64_t row, struct error *error)
{
    struct picture_file file;
    struct input in = {0};
    const bool ok = picture_files_at(files, row, &file, error) && picture_file_read(&file, &in, error);
    input_free(&in);
    return ok ? file.path : NULL;
}

bool picture_decode_at(const struct input *in, struct picture_size size, struct decoding *d, struct error *error)
{
    *d = (struct decoding){.whole_up_to = LARGE_PICTURE, .least = size};
    if (!picture_decode(in, d, error))
        return false;
    const struct picture decoded = d->picture;
    if (decoded.shape.width == size.width && decoded.shape.height == size.height)
        return true;
    const bool ok = picture_resample(&decoded, size, &d->picture, error);
    free(decoded.values);
    return ok;
}

static bool load_one(const struct names *files, int64_t row, const struct picture *place, struct error *error)
{
    struct picture_file file;
    struct input in = {0};
    struct decoding d = {0};
    const bool ok =
        picture_files_at(files, row, &file, error) && picture_file_read(&file, &in, error) &&
        (picture_decode_at(&in, (struct picture_size){place->shape.width, place->shape.height}, &d, error) ||
         FAIL_IN(error, "%s", file.path));
    if (ok)
        picture_convert(&d.picture, place);
    free(d.picture.values);
    input_free(&in);
    return ok;
}

struct image_shape picture_file_shape(const struct picture_file *file, bool reduces)
{
    struct picture_size size = {file->shape.width, file->shape.height};
    if (reduces && size.width * size.height > LARGE_PICTURE)
        size = picture_size_within(size, REDUCED_PICTURE);
    return (struct image_shape){(int32_t)size.height, (int32_t)size.width, file->shape.channels};
}

static bool make_room(const struct names *files, int64_t first, int64_t count, bool reduces, struct images *out,
                      struct error *error)
{
    struct picture_file file = {.type = ELEMENT_U8};
    double values = 0;
    bool ok = true;
    for (int64_t i = first; ok && i < first + count; i++) {
        ok = picture_files_at(files, i, &file, error);
        values += (double)image_size(picture_file_shape(&file, reduces));
    }
    *out = (struct images){.type = file.type};
    ok = ok && memory_check(values * (double)element_size(file.type), "holding the pictures",
                            "make them smaller with --resize WxH", error);
    for (int64_t i = first; ok && i < first + count; i++)
        ok = picture_files_at(files, i, &file, error) &&
             (images_add(out, picture_file_shape(&file, reduces), error) || FAIL_IN(error, "%s", file.path));
    return ok;
}

bool picture_files_load(const struct names *files, int64_t first, int64_t count, bool reduces, struct images *out,
                        struct error *error)
{
    if (!make_room(files, first, count, reduces, out, error))
        return false;
    _Atomic int64_t first_bad = count;
#pragma omp parallel for schedule(dynamic)
    for (int64_t i = 0; i < count; i++) {
        const struct picture place = images_view(out, i);
        struct error own;
        if (i > first_bad || load_one(files, first + i, &place, &own))
            continue;
#pragma omp critical
        if (i < first_bad) {
            first_bad = i;
            *error = own;
        }
    }
    return first_bad == count;
}
