/*
 * Where a row's picture came from. The record `file` has a text for each row, such as
 *
 *     1c291ca3 48213 640x480x3 uint8 /home/ann/photos/1.jpg
 *
 * which gives the CRC-32 and length of the file, the shape and type to which pack brought its pixels, and the absolute
 * path. When pack leaves the pixels in the files, the record `image` is a copy of `file`.
 */
#ifndef SEEP_PICTURE_PICTURE_FILE_H
#define SEEP_PICTURE_PICTURE_FILE_H

#include "picture/decode.h"

enum {
    LARGE_PICTURE = 1 << 20,  /* pixels; up to this many, every one is always decoded */
    REDUCED_PICTURE = 1 << 17 /* what an eighth-scale decoding of a 12-megapixel photo can fill */
};

struct picture_file {
    uint32_t checksum;
    int64_t bytes;
    struct image_shape shape;
    enum element type;
    const char *path; /* borrowed */
};

uint32_t picture_checksum(const struct input *in);
bool picture_files_add(struct names *files, const struct picture_file *file, struct error *error);

/* Parse a row's text, without touching the file. */
bool picture_files_at(const struct names *files, int64_t row, struct picture_file *file, struct error *error);

/* A row's path, which lies in `files`, if the file is there and unchanged. Otherwise NULL, and the error names it. */
const char *picture_files_path(const struct names *files, int64_t row, struct error *error);

/* The same check, which keeps the bytes. The caller frees the input, even after a failure. */
bool picture_file_read(const struct picture_file *file, struct input *in, struct error *error);

/* Decode and resample to this size, from a reduced scale if the picture is large. The caller frees d's picture. */
bool picture_decode_at(const struct input *in, struct picture_size size, struct decoding *d, struct error *error);

/* The shape at which a picture is loaded. With `reduces`, a large one is shrunk to about REDUCED_PICTURE pixels. */
struct image_shape picture_file_shape(const struct picture_file *file, bool reduces);

/* Read `count` rows' pictures from `first`, on all cores. The caller frees the images, even after a failure. */
bool picture_files_load(const struct names *files, int64_t first, int64_t count, bool reduces, struct images *out,
                        struct error *error);

#endif
