/* Pictures and patch lists in a stream: blocks in which each row is its shape and then its values. */
#include "matrix/images.h"
#include "stream/gap.h"
#include "stream/record.h"

#include <string.h>

static bool read_head(struct reader *reader, void *value, struct error *error)
{
    int64_t type;
    if (!get_count(reader, &type, 0, ELEMENT_TYPES - 1, "an element type", error))
        return false;
    ((struct images *)value)->type = (enum element)type;
    return true;
}

static void write_head(struct writer *writer, const void *value)
{
    put_count(writer, ((const struct images *)value)->type);
}

static bool append_block(struct reader *reader, void *value, int64_t rows, struct error *error)
{
    struct images *images = value;
    for (int64_t i = 0; i < rows; i++) {
        struct image_shape shape;
        if (!get_bytes(reader, &shape, sizeof shape, error) || !images_add(images, shape, error))
            return false;
        void *values = images_values(images, images->count - 1);
        if (!get_bytes(reader, values, image_size(shape) * element_size(images->type), error))
            return false;
        if (elements_find_non_finite(images->type, values, image_size(shape)) >= 0)
            return FAIL_CORRUPT(error, "a value is NaN or infinite");
    }
    return true;
}

static int64_t write_block(struct writer *writer, const void *value, int64_t first)
{
    const struct images *images = value;
    int64_t size = element_size(images->type), end = first + 1;
    while (end < images->count && (images->at[end].start - images->at[first].start) * size < BLOCK_BYTES)
        end++;
    put_count(writer, end - first);
    for (int64_t i = first; i < end; i++) {
        PUT_ARRAY(writer, &images->at[i].shape, 1);
        put_bytes(writer, images_values(images, i), image_size(images->at[i].shape) * size);
    }
    return end - first;
}

static void forget_rows(void *value)
{
    images_clear(value);
}

static int64_t count_rows(const void *value)
{
    return ((const struct images *)value)->count;
}

static bool take_rows(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error)
{
    return images_take_rows(value, rows, count, out, error);
}

static bool is_finite(const void *value)
{
    const struct images *images = value;
    return elements_find_non_finite(images->type, images->values, images->value_count) < 0;
}

static void free_value(void *value)
{
    images_free(value);
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct images *a = first, *b = second;
    (void)error;
    struct gap gap = {0};
    for (int64_t i = 0; i < a->count; i++) {
        if (memcmp(&a->at[i].shape, &b->at[i].shape, sizeof a->at[i].shape) != 0) {
            buffer_print(how->difference, "row %" PRId64 " differs in size", i + 1);
            return true;
        }
        for (int64_t k = 0; k < image_size(a->at[i].shape); k++)
            gap_add(&gap, i, element_value(a->type, images_values(a, i), k),
                    element_value(b->type, images_values(b, i), k));
    }
    gap_report(&gap, how->tolerance, "values", how->difference);
    return true;
}

static bool summarise_blocks(struct reader *reader, struct block_cursor *cursor, void *value, struct buffer *text,
                             struct error *error)
{
    struct images *block = value;
    struct image_shape least = {0}, most = {0};
    while (!cursor->at_end) {
        if (!record_next_block(reader, cursor, block, error))
            return false;
        for (int64_t i = 0; i < block->count; i++) {
            struct image_shape shape = block->at[i].shape;
            if (cursor->first + i == 0 || image_size(shape) < image_size(least))
                least = shape;
            if (image_size(shape) >= image_size(most))
                most = shape;
        }
    }
    buffer_print(text, "%" PRId64 " of %s, width x height x channels %dx%dx%d", cursor->next, element_name(block->type),
                 least.width, least.height, least.channels);
    if (memcmp(&least, &most, sizeof least) != 0)
        buffer_print(text, " to %dx%dx%d", most.width, most.height, most.channels);
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_images(to, value, error);
}

const struct record_type images_record = {
    .name = "images",
    .size = sizeof(struct images),
    .axes = ROW_AXIS,
    .read = read_head,
    .write = write_head,
    .append_block = append_block,
    .write_block = write_block,
    .forget_rows = forget_rows,
    .rows = count_rows,
    .take_rows = take_rows,
    .is_finite = is_finite,
    .compare = compare,
    .summarise_blocks = summarise_blocks,
    .export_value = export_value,
    .free = free_value,
};
