/* Labels in a stream: rows, trials, classes, and a class number for each trial and row. */
#include "base/numbers.h"
#include "matrix/labels.h"
#include "stream/record.h"
#include "stream/record_summary.h"

#include <string.h>

static bool read_labels(struct reader *reader, void *value, struct error *error)
{
    struct labels *y = value;
    if (!get_count(reader, &y->rows, 0, MOST_ROWS, "rows", error) ||
        !get_count(reader, &y->trials, 1, MOST_TRIALS, "trials", error) ||
        !get_names(reader, &y->classes, MOST_CLASSES, error) ||
        !GET_ARRAY(reader, y->label, y->rows * y->trials, error))
        return false;
    for (int64_t i = 0; i < y->rows * y->trials; i++)
        if (y->label[i] < UNKNOWN || y->label[i] >= y->classes.count)
            return FAIL_CORRUPT(error, "a label is not one of the classes");
    return true;
}

static void write_labels(struct writer *writer, const void *value)
{
    const struct labels *y = value;
    put_count(writer, y->rows);
    put_count(writer, y->trials);
    put_names(writer, &y->classes);
    PUT_ARRAY(writer, y->label, y->rows * y->trials);
}

static int64_t count_rows(const void *value)
{
    return ((const struct labels *)value)->rows;
}

static bool take_rows(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error)
{
    return labels_take_rows(value, rows, count, out, error);
}

static void free_value(void *value)
{
    labels_free(value);
}

static const char *label_text(const struct labels *y, int64_t i)
{
    return y->label[i] == UNKNOWN ? "" : names_at(&y->classes, y->label[i]);
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct labels *a = first, *b = second;
    (void)error;
    if (a->trials != b->trials) {
        buffer_print(how->difference, "%" PRId64 " trial%s against %" PRId64, a->trials, plural(a->trials), b->trials);
        return true;
    }
    int64_t differing = 0, first_row = 0;
    for (int64_t i = 0; i < a->rows * a->trials; i++)
        if (strcmp(label_text(a, i), label_text(b, i)) != 0 && differing++ == 0)
            first_row = i % a->rows;
    if (differing > 0)
        buffer_print(how->difference, "%" PRId64 " different label%s, first in row %" PRId64, differing,
                     plural(differing), first_row + 1);
    return true;
}

static bool summarise(const void *value, struct buffer *text, struct error *error)
{
    const struct labels *y = value;
    (void)error;
    summarise_classes(&y->classes, y->trials, text);
    buffer_print(text, "; %" PRId64 " known%s", labels_count(y, 0, NULL), y->trials > 1 ? " in the first" : "");
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_labels(to, value, error);
}

const struct record_type labels_record = {
    .name = "labels",
    .size = sizeof(struct labels),
    .axes = ROW_AXIS,
    .read = read_labels,
    .write = write_labels,
    .rows = count_rows,
    .take_rows = take_rows,
    .compare = compare,
    .summarise = summarise,
    .export_value = export_value,
    .free = free_value,
};
