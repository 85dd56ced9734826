#include "text/input.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { PIECE = 1 << 20, GZIP_ONLY = 16 };

int64_t conversion_place(const struct conversion *conversion, int64_t offset)
{
    int64_t low = 0, high = conversion->rows;
    while (high - low > 1) {
        int64_t middle = (low + high) / 2;
        *(conversion->origins[middle].offset <= offset ? &low : &high) = middle;
    }
    return high > 0 ? conversion->origins[low].place : 1;
}

bool input_starts_with(const struct input *in, const void *magic, int64_t size)
{
    return in->size >= size && memcmp(in->bytes, magic, (size_t)size) == 0;
}

bool input_may_inflate(const char *name, int64_t compressed, int64_t inflated, struct error *error)
{
    return inflated - INFLATE_ALLOWANCE <= size_product(compressed, INFLATE_RATIO) ||
           FAIL(error,
                "%s: %s would inflate to %s or more, which is past the limit of %s plus %d times its size; "
                "if it is genuine, save it uncompressed",
                name, size_text((double)compressed).text, size_text((double)inflated).text,
                size_text((double)INFLATE_ALLOWANCE).text, INFLATE_RATIO);
}

static bool read_some(int fd, void *room, int64_t size, int64_t *got, struct error *error)
{
    do
        *got = fd < 0 ? 0 : read(fd, room, (size_t)size);
    while (*got < 0 && errno == EINTR);
    return *got >= 0 || FAIL(error, "%s", strerror(errno));
}

/* Inflate the bytes that z holds and then the rest of fd, as they arrive, so that an endless pipe meets the limit. */
static bool inflate_members(z_stream *z, int fd, struct input *out, struct error *error)
{
    Bytef piece[1 << 16];
    int64_t capacity = 0, compressed = z->avail_in;
    for (int status = Z_OK;;) {
        int64_t got = 0;
        if ((z->avail_in == 0 && !read_some(fd, piece, sizeof piece, &got, error)) ||
            !GROW(out->bytes, capacity, out->size + PIECE + 1, error))
            return FAIL_IN(error, "%s", out->name);
        if (got > 0) {
            z->next_in = piece;
            z->avail_in = (uInt)got;
            compressed += got;
        }
        bool at_end = z->avail_in == 0;
        /* Tapes and `dd conv=sync` pad a file with zeros. */
        for (; status == Z_STREAM_END && z->avail_in > 0 && *z->next_in == 0; z->avail_in--)
            z->next_in++;
        if (status == Z_STREAM_END && at_end)
            return true;
        if (status == Z_STREAM_END && z->avail_in == 0)
            continue;
        if (status == Z_STREAM_END)
            inflateReset(z);
        z->next_out = (Bytef *)out->bytes + out->size;
        z->avail_out = PIECE;
        status = inflate(z, Z_NO_FLUSH);
        out->size += PIECE - z->avail_out;
        out->bytes[out->size] = '\0';
        if (status != Z_OK && status != Z_STREAM_END)
            return FAIL(error, "%s: the gzip data is %s", out->name, status == Z_BUF_ERROR ? "cut short" : "corrupt");
        if (!input_may_inflate(out->name, compressed - z->avail_in, out->size, error))
            return false;
    }
}

/* Replace the input, which is continued in fd unless that is -1, with what it inflates to. */
static bool inflate_input(struct input *in, int fd, struct error *error)
{
    z_stream z = {.next_in = (const Bytef *)in->bytes, .avail_in = (uInt)in->size};
    struct input out = {.name = in->name};
    bool ok = inflateInit2(&z, MAX_WBITS + GZIP_ONLY) == Z_OK ? inflate_members(&z, fd, &out, error)
                                                              : FAIL(error, "%s: out of memory", in->name);
    inflateEnd(&z);
    free(in->bytes);
    in->bytes = out.bytes;
    in->size = out.size;
    in->path = NULL;
    return ok;
}

static bool is_gzipped(const struct input *in)
{
    return input_starts_with(in, "\x1f\x8b", 2);
}

/* Read until the file ends or the input has `enough` bytes, with room for `expected` from the start. */
static bool read_up_to(int fd, int64_t expected, int64_t enough, struct input *in, struct error *error)
{
    int64_t capacity = 0;
    if (!memory_check((double)expected, "the file", NULL, error))
        return false;
    for (int64_t got = 1; got > 0 && in->size < enough;) {
        if (!GROW(in->bytes, capacity, max64(in->size, expected) + 2, error) ||
            !read_some(fd, in->bytes + in->size, min64(capacity - 1, enough) - in->size, &got, error))
            return false;
        in->size += got;
        in->bytes[in->size] = '\0';
    }
    return true;
}

bool input_begin(const char *path, struct input *in, int *fd, struct error *error)
{
    bool piped = strcmp(path, "-") == 0;
    *in = (struct input){.name = piped ? "standard input" : path, .path = piped ? NULL : path};
    *fd = piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (*fd < 0)
        return FAIL(error, "%s: %s", in->name, strerror(errno));
    return read_up_to(*fd, INPUT_OPENING, INPUT_OPENING, in, error) || FAIL_IN(error, "%s", in->name);
}

bool input_finish(struct input *in, int fd, struct error *error)
{
    if (is_gzipped(in))
        return inflate_input(in, fd, error);
    struct stat status;
    bool regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    if (!regular)
        in->path = NULL;
    return in->size < INPUT_OPENING || read_up_to(fd, regular ? status.st_size : PIECE, INT64_MAX, in, error) ||
           FAIL_IN(error, "%s", in->name);
}

bool input_read(const char *path, struct input *in, struct error *error)
{
    int fd;
    bool ok = input_begin(path, in, &fd, error) && input_finish(in, fd, error);
    if (fd >= 0)
        close(fd);
    if (!ok)
        input_free(in);
    return ok;
}

bool input_from_memory(const char *name, const void *bytes, int64_t size, struct input *in, struct error *error)
{
    *in = (struct input){.name = name, .size = size};
    if (!ALLOCATE(in->bytes, size + 1, error))
        return false;
    if (size > 0)
        memcpy(in->bytes, bytes, (size_t)size);
    bool ok = !is_gzipped(in) || inflate_input(in, -1, error);
    if (!ok)
        input_free(in);
    return ok;
}

void input_free(struct input *in)
{
    free(in->bytes);
    free(in->conversion.origins);
    *in = (struct input){.name = in->name};
}
