/* A record of a type from another version or program, kept byte for byte. */
#include "stream/record.h"

#include <string.h>

static bool read_all(struct reader *reader, void *value, struct error *error)
{
    const uint8_t *bytes;
    int64_t size;
    do {
        if (!get_some(reader, MOST_PAYLOAD, &bytes, &size, error))
            return false;
        buffer_add(value, bytes, size);
        if (!buffer_check(value, error))
            return false;
    } while (size > 0);
    return true;
}

static void write_all(struct writer *writer, const void *value)
{
    const struct buffer *payload = value;
    put_bytes(writer, payload->bytes, payload->size);
}

static void free_value(void *value)
{
    buffer_free(value);
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct buffer *a = first, *b = second;
    (void)error;
    if (a->size != b->size || memcmp(buffer_text(a), buffer_text(b), (size_t)a->size) != 0)
        buffer_print(how->difference, "the contents differ");
    return true;
}

const struct record_type opaque_record = {
    .name = "",
    .size = sizeof(struct buffer),
    .read = read_all,
    .write = write_all,
    .compare = compare,
    .free = free_value,
};
