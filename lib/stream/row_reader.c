#include "stream/row_reader.h"

#include "base/numbers.h"
#include "matrix/images.h"
#include "matrix/labels.h"
#include "matrix/row_buffer.h"

#include <string.h>

/* The heads of record_names.c and record_labels.c. */
static bool read_head(struct row_reader *rows, int64_t expected, int64_t *trials, struct error *error)
{
    int64_t count, bytes;
    if (!get_count(rows->reader, &count, expected, expected, "rows", error))
        return false;
    if (rows->type == &names_record)
        return get_count(rows->reader, &bytes, count, count * (MOST_TEXT + 1), "the bytes of the names", error);
    return get_count(rows->reader, trials, 1, MOST_TRIALS, "trials", error) &&
           get_names(rows->reader, &((struct labels *)rows->held)->classes, MOST_CLASSES, error);
}

bool row_reader_open(struct row_reader *rows, const struct stream_file *file, int64_t place, struct error *error)
{
    const struct entry *entry = &file->contents.entries[place];
    const struct record_type *type = record_type_named(entry->type);
    *rows = (struct row_reader){type, entry->name, .held = record_create(type, error)};
    if (!rows->held || !(rows->reader = stream_file_reader(file, place, error)))
        return false;
    if (entry->axes == NO_ROW_AXIS)
        return FAIL_CORRUPT(error, "%s has no row axis", entry->name);
    if (type->append_block)
        return record_start_blocks(rows->reader, &file->contents, place, rows->held, &rows->cursor, error);
    if (type == &names_record || type == &labels_record) {
        int64_t trials = 1;
        if (!read_head(rows, file->contents.rows, &trials, error))
            return FAIL_IN(error, "%s", entry->name);
        if (trials == 1)
            return true;
        type->free(rows->held);
    }
    reader_free(rows->reader);
    rows->reader = NULL;
    return stream_file_load(file, place, rows->held, error);
}

void row_reader_close(struct row_reader *rows)
{
    if (rows->type)
        record_destroy(rows->type, rows->held);
    reader_free(rows->reader);
    buffer_free(&rows->text);
    *rows = (struct row_reader){0};
}

/* The blocks of a dense matrix that end before the row are passed over unread. */
static bool find_block(struct row_reader *rows, int64_t row, struct error *error)
{
    struct block_cursor *cursor = &rows->cursor;
    const struct matrix *m = rows->type == &matrix_record && !matrix_is_sparse(rows->held) ? rows->held : NULL;
    while (cursor->next <= row) {
        int64_t count;
        rows->type->forget_rows(rows->held);
        if (!get_count(rows->reader, &count, 1, cursor->expected - cursor->next, "the rows of a block", error))
            return false;
        cursor->first = cursor->next;
        cursor->next += count;
        if (!(m && cursor->next <= row ? get_past(rows->reader, count * m->columns * element_size(m->type), error)
                                       : rows->type->append_block(rows->reader, rows->held, count, error)))
            return false;
    }
    return true;
}

static bool add_from_block(struct row_reader *rows, int64_t row, void *out, struct error *error)
{
    if (!find_block(rows, row, error))
        return false;
    const int64_t i = row - rows->cursor.first;
    if (rows->type == &matrix_record)
        return row_buffer_add(out, rows->held, i, i + 1, error);
    const struct images *block = rows->held;
    struct images *images = out;
    images->type = block->type;
    if (!images_add(images, block->at[i].shape, error))
        return false;
    memcpy(images_values(images, images->count - 1), images_values(block, i),
           (size_t)(image_size(block->at[i].shape) * element_size(block->type)));
    return true;
}

static bool add_name(struct row_reader *rows, int64_t row, struct names *out, struct error *error)
{
    struct reader *reader = rows->reader;
    buffer_truncate(&rows->text, 0);
    while (rows->cursor.next <= row) {
        /* One byte if the member has run out, and otherwise as far as the name's end. */
        const uint8_t *bytes, *end = reader->left > 0 ? memchr(reader->payload, '\0', (size_t)reader->left) : NULL;
        int64_t size;
        if (!get_some(reader, end ? end + 1 - reader->payload : max64(reader->left, 1), &bytes, &size, error))
            return false;
        if (size == 0 || rows->text.size > MOST_TEXT)
            return FAIL_CORRUPT(error, "a list of names does not match its count");
        if (rows->cursor.next == row)
            buffer_add(&rows->text, (const char *)bytes, size);
        rows->cursor.next += bytes[size - 1] == '\0';
    }
    return buffer_check(&rows->text, error) && names_add(out, buffer_text(&rows->text), error);
}

static bool read_label(struct row_reader *rows, int64_t row, const struct labels *y, int32_t *label,
                       struct error *error)
{
    const int64_t passed = row - rows->cursor.next;
    rows->cursor.next = row + 1;
    return get_past(rows->reader, passed * (int64_t)sizeof *label, error) &&
           get_bytes(rows->reader, label, sizeof *label, error) &&
           ((*label >= UNKNOWN && *label < y->classes.count) ||
            FAIL_CORRUPT(error, "a label is not one of the classes"));
}

bool row_reader_take(struct row_reader *rows, const int64_t *wanted, int64_t count, void *out, struct error *error)
{
    if (!rows->reader || (count == 0 && rows->type->append_block))
        return rows->type->take_rows(rows->held, wanted, count, out, error);
    struct labels *y = rows->type == &labels_record ? out : NULL;
    bool ok = !y || labels_create(y, count, 1, &((const struct labels *)rows->held)->classes, error);
    for (int64_t i = 0; ok && i < count; i++)
        ok = y                             ? read_label(rows, wanted[i], y, &y->label[i], error)
             : rows->type == &names_record ? add_name(rows, wanted[i], out, error)
                                           : add_from_block(rows, wanted[i], out, error);
    return ok || FAIL_IN(error, "%s", rows->name);
}
