/* The picture readers, and the parser of the record `file`: whatever they accept must be a valid picture. */
#include "picture/picture_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_picture(const struct input *in)
{
    struct error error;
    struct decoding d = {.whole_up_to = 1024, .least = {5, 3}};
    struct picture small = {0};
    if (picture_decode(in, &d, &error)) {
        const struct image_shape shape = d.picture.shape;
        if ((shape.channels != 1 && shape.channels != 3) || shape.width > d.full.width || shape.height > d.full.height)
            abort();
        if (image_size(shape) < 1 << 16)
            picture_resample(&d.picture, d.least, &small, &error);
    }
    free(d.picture.values);
    free(small.values);
}

static void try_note(const char *text)
{
    struct error error;
    struct names files = {0};
    struct picture_file file;
    if (names_add(&files, text, &error) && picture_files_at(&files, 0, &file, &error) &&
        (file.path[0] != '/' || image_size(picture_file_shape(&file, true)) < 1))
        abort();
    names_free(&files);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct input in;
    if (input_from_memory("input", data, (int64_t)size, &in, &error)) {
        try_picture(&in);
        try_note(in.bytes);
        input_free(&in);
    }
    return 0;
}
