#include "array/matlab_framing.h"

#include "array/entries.h"
#include "base/numbers.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { V4_HEADER = 20, V5_HEADER = 128, TAG = 8, COMPRESSED = 15, OPAQUE_CLASS = 17 };

static int64_t word_at(const struct input *in, int64_t offset, bool is_big_endian)
{
    int64_t word = 0;
    for (int i = 0; i < 4; i++)
        word = word << 8 | (uint8_t)in->bytes[offset + (is_big_endian ? i : 3 - i)];
    return word;
}

/* A version 4 variable opens with its type in decimal digits, rows, columns, a complex flag and its name's length. */
static int64_t v4_size(const struct input *in, int64_t offset)
{
    static const int64_t sizes[] = {8, 4, 4, 2, 2, 1};
    if (in->size - offset < V4_HEADER)
        return -1;
    bool big = word_at(in, offset, true) / 1000 == 1;
    int64_t type = word_at(in, offset, big) - (big ? 1000 : 0), is_complex = word_at(in, offset + 12, big);
    int64_t name = word_at(in, offset + 16, big);
    if (type / 10 >= COUNT_OF(sizes) || type % 10 > 2 || is_complex > 1 || name < 1 || name > 256)
        return -1;
    int64_t count = size_product(word_at(in, offset + 4, big), word_at(in, offset + 8, big));
    return V4_HEADER + name + min64(count, in->size) * sizes[type / 10] * (1 + is_complex);
}

/* A sparse matrix is a table of doubles, (row, column, value), whose last line is its shape. */
static bool check_v4_sparse(const struct input *in, int64_t offset, struct error *error)
{
    bool big = word_at(in, offset, true) / 1000 == 1;
    int64_t type = word_at(in, offset, big) % 1000, lines = word_at(in, offset + 4, big), shape[2];
    if (type % 10 != 2)
        return true;
    if (type != 2 || lines < 1 || word_at(in, offset + 8, big) < 3)
        return FAIL(error, "a sparse matrix is corrupt");
    for (int axis = 0; axis < 2; axis++) {
        int64_t at = offset + V4_HEADER + word_at(in, offset + 16, big) + 8 * ((axis + 1) * lines - 1);
        uint64_t bits =
            (uint64_t)word_at(in, at + (big ? 0 : 4), big) << 32 | (uint64_t)word_at(in, at + (big ? 4 : 0), big);
        double length;
        memcpy(&length, &bits, sizeof length);
        shape[axis] = length >= 0 && length < 0x1p62 ? (int64_t)length : -1;
    }
    return entries_check_shape(shape[0], shape[1], lines, error) && entries_check_shape(shape[1], 1, lines, error);
}

static bool v5_is_big_endian(const struct input *in)
{
    return in->bytes[V5_HEADER - 2] == 'M';
}

static int64_t v5_word(const struct input *in, int64_t offset)
{
    return word_at(in, offset, v5_is_big_endian(in));
}

static int64_t v5_size(const struct input *in, int64_t offset)
{
    return in->size - offset < TAG ? -1 : TAG + v5_word(in, offset + 4);
}

/* Inflate the variable at offset until it ends or has given at least `most` bytes, the last of which stay in `sink`. */
static int inflate_variable(const struct input *in, int64_t offset, int64_t most, struct input *sink, int64_t *inflated)
{
    z_stream z = {.next_in = (const unsigned char *)in->bytes + offset + TAG,
                  .avail_in = (unsigned)v5_word(in, offset + 4)};
    int status = inflateInit(&z);
    while (status == Z_OK && (int64_t)z.total_out < most) {
        z.next_out = (unsigned char *)sink->bytes;
        z.avail_out = (unsigned)sink->size;
        status = inflate(&z, Z_NO_FLUSH);
    }
    *inflated = (int64_t)z.total_out;
    inflateEnd(&z);
    return status;
}

/* What a compressed variable says that it inflates to. */
static int64_t claimed_size(const struct input *in, int64_t offset)
{
    struct input tag = {.bytes = (char[TAG]){0}, .size = TAG};
    int64_t inflated;
    inflate_variable(in, offset, TAG, &tag, &inflated);
    return TAG + word_at(&tag, 4, v5_is_big_endian(in));
}

enum matlab_version matlab_version(const struct input *in)
{
    if (v4_size(in, 0) >= 0)
        return MATLAB_4;
    if (in->size < V5_HEADER)
        return input_starts_with(in, "MATLAB 5.0 MAT", 14) ? MATLAB_5_TO_7 : MATLAB_NONE;
    const char *mark = in->bytes + V5_HEADER - 4;
    if (memcmp(mark, "\0\1IM", 4) == 0 || memcmp(mark, "\1\0MI", 4) == 0)
        return MATLAB_5_TO_7;
    return memcmp(mark, "\0\2IM", 4) == 0 || memcmp(mark, "\2\0MI", 4) == 0 ? MATLAB_7_3 : MATLAB_NONE;
}

bool matlab_check_framing(const struct input *in, struct error *error)
{
    enum matlab_version version = matlab_version(in);
    int64_t offset = version == MATLAB_4 ? 0 : V5_HEADER;
    for (int64_t number = 1; version != MATLAB_7_3 && offset != in->size; number++) {
        int64_t size = version == MATLAB_4 ? v4_size(in, offset) : v5_size(in, offset);
        if (size < 0 || size > in->size - offset)
            return FAIL(error, "cut short or corrupt: variable %" PRId64 " runs past the end of the file", number);
        if (version == MATLAB_4 && !check_v4_sparse(in, offset, error))
            return false;
        if (version != MATLAB_4 && v5_word(in, offset) == COMPRESSED &&
            !input_may_inflate("a variable", size, claimed_size(in, offset), error))
            return false;
        offset += size;
    }
    return true;
}

bool matlab_measure(const struct input *in, int64_t place, int64_t *bytes, struct error *error)
{
    enum matlab_version version = matlab_version(in);
    if (version != MATLAB_5_TO_7) {
        *bytes = INFLATE_ALLOWANCE + INFLATE_RATIO * in->size;
        return true;
    }
    int64_t offset = V5_HEADER;
    for (int64_t i = 0; i < place && offset < in->size; i++)
        offset += v5_size(in, offset);
    if (offset == in->size)
        return FAIL(error, "the file is corrupt");
    *bytes = v5_size(in, offset) - TAG;
    char room[1 << 16];
    struct input sink = {.bytes = room, .size = sizeof room};
    return v5_word(in, offset) != COMPRESSED ||
           inflate_variable(in, offset, claimed_size(in, offset) + 1, &sink, bytes) == Z_STREAM_END ||
           FAIL(error, "the compressed data is corrupt");
}

/* One of up to four bytes shares its tag's eight. */
static bool read_name(const struct input *head, bool big, int64_t *at, char name[64])
{
    if (*at + TAG > head->size)
        return false;
    int64_t packed = word_at(head, *at, big) >> 16, length = packed ? packed : word_at(head, *at + 4, big);
    int64_t start = *at + (packed ? TAG / 2 : TAG);
    if (length >= 64 || start + length > head->size)
        return false;
    memcpy(name, head->bytes + start, (size_t)length);
    name[length] = '\0';
    *at = ceil_div(start + length, TAG) * TAG;
    return true;
}

/* After its flags an object has three names: its own, its type system's and its class's. */
bool matlab_next_object(const struct input *in, int64_t *offset, struct matlab_object *object)
{
    for (*offset = max64(*offset, V5_HEADER); matlab_version(in) == MATLAB_5_TO_7 && *offset < in->size;) {
        bool big = v5_is_big_endian(in);
        char room[256], system[64];
        struct input head = {.bytes = in->bytes + *offset, .size = v5_size(in, *offset)};
        if (v5_word(in, *offset) == COMPRESSED) {
            head = (struct input){.bytes = room, .size = sizeof room};
            inflate_variable(in, *offset, sizeof room, &head, &head.size);
        }
        *offset += v5_size(in, *offset);
        int64_t at = 3 * TAG;
        if (head.size > at && (word_at(&head, 2 * TAG, big) & 255) == OPAQUE_CLASS &&
            read_name(&head, big, &at, object->name) && read_name(&head, big, &at, system) &&
            read_name(&head, big, &at, object->class_name) && *object->name)
            return true;
    }
    return false;
}
