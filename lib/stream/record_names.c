/* Lists of names in a stream: how many, their bytes in all, and the texts, each ended by a NUL. */
#include "base/memory.h"
#include "base/numbers.h"
#include "stream/record.h"
#include "stream/record_summary.h"

#include <string.h>

bool get_names(struct reader *reader, struct names *names, int64_t most, struct error *error)
{
    int64_t count, size;
    if (!get_count(reader, &count, 0, most, "the number of names", error) ||
        !get_count(reader, &size, count, count * (MOST_TEXT + 1), "the bytes of the names", error) ||
        !GROW(names->text.bytes, names->text.capacity, size + 1, error) ||
        !get_bytes(reader, names->text.bytes, size, error) || !GROW(names->start, names->capacity, count, error))
        return false;
    names->text.bytes[size] = '\0';
    while (names->count < count && names->text.size < size) {
        int64_t length = (int64_t)strlen(names->text.bytes + names->text.size);
        if (length > MOST_TEXT)
            break;
        names->start[names->count++] = names->text.size;
        names->text.size += length + 1;
    }
    return (names->count == count && names->text.size == size) ||
           FAIL_CORRUPT(error, "a list of names does not match its count");
}

void put_names(struct writer *writer, const struct names *names)
{
    put_count(writer, names->count);
    put_count(writer, names->text.size);
    put_bytes(writer, names->text.bytes, names->text.size);
}

static bool read_names(struct reader *reader, void *value, struct error *error)
{
    return get_names(reader, value, MOST_ROWS, error);
}

static void write_names(struct writer *writer, const void *value)
{
    put_names(writer, value);
}

static int64_t count_rows(const void *value)
{
    return ((const struct names *)value)->count;
}

static bool take_rows(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error)
{
    return names_take(value, rows, count, out, error);
}

static void free_value(void *value)
{
    names_free(value);
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct names *a = first, *b = second;
    (void)error;
    if (!names_equal(a, b))
        buffer_print(how->difference, "the contents differ");
    return true;
}

static bool summarise(const void *value, struct buffer *text, struct error *error)
{
    const struct names *names = value;
    (void)error;
    summarise_names(names, "names", text);
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_names(to, value, error);
}

const struct record_type names_record = {
    .name = "names",
    .size = sizeof(struct names),
    .axes = ROW_AXIS,
    .read = read_names,
    .write = write_names,
    .rows = count_rows,
    .take_rows = take_rows,
    .compare = compare,
    .summarise = summarise,
    .export_value = export_value,
    .free = free_value,
};
