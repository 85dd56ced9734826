/* A user's file, whole and in memory, so that a parser can hold every claim against the bytes that exist. */
#ifndef SEEP_TEXT_INPUT_H
#define SEEP_TEXT_INPUT_H

#include "base/error.h"

/* Compressed data may grow to INFLATE_ALLOWANCE bytes plus INFLATE_RATIO times its own size. */
#define INFLATE_ALLOWANCE (INT64_C(256) << 20)
#define INFLATE_RATIO 200

struct row_origin {
    int64_t offset, place; /* in the CSV; and in the user's file, from 1 */
};

/* What is known of CSV that was made from another format. Its separator is a comma. */
struct conversion {
    const char *unit; /* what a place counts, such as "row"; NULL if there was no conversion */
    enum { CONVERTED_MAYBE_HEADED, CONVERTED_HEADED, CONVERTED_BARE } header;
    struct row_origin *origins;
    int64_t rows;
};

/* The place of the row that starts at this offset. */
int64_t conversion_place(const struct conversion *conversion, int64_t offset);

struct input {
    const char *name; /* for messages: the path, or "standard input"; borrowed */
    const char *path; /* a regular file that holds exactly these bytes, or NULL (piped, gzipped) */
    char *bytes;      /* from malloc, followed by a NUL; a reader may take it and leave NULL */
    int64_t size;
    struct conversion conversion;
    bool had_byte_order_mark; /* which decoding dropped */
};

/*
 * Read path ("-" is standard input), inflating it if it is gzipped. Linear time and memory.
 * Fails on a read error, on cut or corrupt gzip data, and past the limit on inflation.
 */
bool input_read(const char *path, struct input *in, struct error *error);

/* Its two halves, between which the input holds its first bytes as stored. Even after a failure, the caller frees the
 * input, and closes fd unless it is -1. */
enum { INPUT_OPENING = 16 };
bool input_begin(const char *path, struct input *in, int *fd, struct error *error);
bool input_finish(struct input *in, int fd, struct error *error);

/* As input_read, for size bytes in memory, which are copied. */
bool input_from_memory(const char *name, const void *bytes, int64_t size, struct input *in, struct error *error);

/* Does the input open with these size bytes? */
bool input_starts_with(const struct input *in, const void *magic, int64_t size);

/* Hold an archive member's or a compressed array's claimed size to the limit on inflation. */
bool input_may_inflate(const char *name, int64_t compressed, int64_t inflated, struct error *error);

void input_free(struct input *in);

#endif
