#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/select.h"

#include <math.h>

enum {
    MOST_LISTED = 8,
    /* A column without gaps needs its median only for --like, so in a large matrix a sample of the rows gives it. */
    MEDIAN_VALUES = 1 << 19,
    MEDIAN_ROWS = 255,
};

static double median_of(double *values, int64_t count)
{
    if (count == 0)
        return 0;
    select_rank(values, count, count / 2);
    double upper = values[count / 2], lower = count % 2 ? upper : values[0];
    for (int64_t i = 1; i < count / 2; i++)
        lower = fmax(lower, values[i]);
    return lower == upper ? upper : lower / 2 + upper / 2;
}

/* Of a column of numbers, or of one coordinate of an embedding. */
static double median(const struct frame *f, int64_t c, int64_t coordinate, double *room)
{
    const struct frame_column *column = &f->columns[c];
    int64_t rows = f->values.rows, count = 0, width = column->vectors ? column->coded : f->width;
    int64_t taken = column->cells.missing > 0 ? rows : min64(rows, max64(MEDIAN_ROWS, MEDIAN_VALUES / width));
    for (int64_t i = 0; i < taken; i++) {
        int64_t row = i * rows / taken;
        room[count] = column->vectors ? column_vector(column, row)[coordinate] : frame_value(f, row, c);
        count += !isnan(room[count]);
    }
    return median_of(room, count);
}

/* Columns for a notice to name. */
struct column_list {
    struct buffer text;
    int64_t columns, cells;
};

static void list_add(struct column_list *list, const struct frame *f, int64_t column, int64_t cells)
{
    list->cells += cells;
    if (list->columns++ < MOST_LISTED)
        buffer_print(&list->text, "%s%s", list->columns > 1 ? ", " : "", frame_handle(f, column).text);
}

/* As in "FILE: filled 3 missing cells with the median: columns a, b". */
static void list_tell(struct column_list *list, const struct frame *f, const char *verb, const char *noun,
                      const char *rest)
{
    if (list->columns > MOST_LISTED)
        buffer_print(&list->text, " and %" PRId64 " more", list->columns - MOST_LISTED);
    if (list->columns > 0)
        notice("%s: %s %" PRId64 " %s%s%s: column%s %s", f->name, verb, list->cells, noun, plural(list->cells), rest,
               plural(list->columns), buffer_text(&list->text));
    buffer_free(&list->text);
}

/* Find the fills and sort the categories. A column without a single value is left out. */
static bool learn(struct frame *f, struct error *error)
{
    struct column_list empty = {0};
    double *room;
    bool ok = ALLOCATE(room, f->values.rows, error);
    for (int64_t c = 0; ok && c < f->width; c++) {
        struct frame_column *column = &f->columns[c];
        if (column->role == ROLE_TEXT)
            continue;
        if (column->role == ROLE_CATEGORY) {
            ok = labels_tidy(&column->categories, error);
            column->coded = column->categories.classes.count;
        } else if (column->role == ROLE_EMBEDDING) {
            ok = ALLOCATE(column->fills, column->coded, error);
            for (int64_t k = 0; ok && k < column->coded; k++)
                column->fills[k] = median(f, c, k, room);
        } else if (column_is_feature(column) && column->cells.missing < f->values.rows) {
            column->role = ROLE_NUMBER;
            column->fill = median(f, c, 0, room);
        } else if (column_is_feature(column)) {
            column->role = ROLE_IGNORED;
            if (!f->last_is_spare || c < f->width - 1)
                list_add(&empty, f, c, 1);
        }
    }
    list_tell(&empty, f, "left out", "column", " with every cell missing");
    free(room);
    return ok;
}

static int64_t count_unseen(const struct frame_column *column)
{
    int64_t unseen = 0;
    for (int64_t i = 0; i < column->categories.rows; i++)
        unseen += column->categories.label[i] >= column->coded;
    return unseen;
}

int64_t frame_count_unseen(const struct frame *f)
{
    int64_t unseen = 0;
    for (int64_t c = 0; c < f->width; c++)
        unseen += f->columns[c].role == ROLE_CATEGORY ? count_unseen(&f->columns[c]) : 0;
    return unseen;
}

/* Give the notices, and return whether the features differ from the values as they stand. */
static bool tell_changes(const struct frame *f)
{
    struct column_list filled = {0}, coded = {0}, gaps = {0}, unseen = {0}, dates = {0}, amounts = {0}, embedded = {0};
    bool changes = false;
    for (int64_t c = 0; c < f->width; c++) {
        const struct frame_column *column = &f->columns[c];
        changes |= column->role != ROLE_NUMBER || column->cells.missing > 0 || f->order[c] != c;
        if (column->role == ROLE_NUMBER && column->notation > FIGURE_PLAIN)
            list_add(column->notation >= FIGURE_DATE ? &dates : &amounts, f, c, 1);
        if (column->role == ROLE_EMBEDDING)
            list_add(&embedded, f, c, column->coded);
        if ((column->role == ROLE_NUMBER || column->role == ROLE_EMBEDDING) && column->cells.missing > 0)
            list_add(&filled, f, c, column->cells.missing);
        if (column->role != ROLE_CATEGORY)
            continue;
        list_add(&coded, f, c, column->coded);
        if (column->cells.missing > 0 && !f->follows_fit)
            list_add(&gaps, f, c, column->cells.missing);
        if (count_unseen(column) > 0)
            list_add(&unseen, f, c, count_unseen(column));
    }
    list_tell(&dates, f, "read", "column", " of dates or times as days");
    list_tell(&amounts, f, "read", "column", " of money, percentages or measures as numbers");
    list_tell(&embedded, f, "made", "feature", " from an embedding");
    list_tell(&filled, f, "filled", "missing cell", " with the column's median");
    list_tell(&coded, f, "made", "one-hot feature", " from categories");
    list_tell(&gaps, f, "gave", "missing cell", " a category of their own");
    list_tell(&unseen, f, "warning: left", "cell", " of a category new to --like as zeros");
    return changes;
}

static void encode_row(const struct frame *f, int64_t row, const double *values, double *features)
{
    for (int64_t place = 0; place < f->width; place++) {
        int64_t c = f->order[place];
        const struct frame_column *column = &f->columns[c];
        for (int64_t k = 0; column->role == ROLE_EMBEDDING && k < column->coded; k++)
            *features++ = isnan(column_vector(column, row)[k]) ? column->fills[k] : column_vector(column, row)[k];
        if (column->role == ROLE_NUMBER)
            *features++ = isnan(values[c]) ? column->fill : values[c];
        for (int64_t k = 0; column->role == ROLE_CATEGORY && k < column->coded; k++)
            *features++ = column->categories.label[row] == k;
    }
}

static bool encode(struct frame *f, int64_t width, struct matrix *x, struct error *error)
{
    const struct matrix values = f->values;
    bool needs_double = values.type == ELEMENT_I32 || values.type == ELEMENT_U32;
    enum element type = needs_double ? ELEMENT_F64 : element_working_type(values.type);
    if (type == values.type && width <= f->width) { /* in place: the writing never overtakes the reading */
        *x = (struct matrix){.rows = values.rows, .columns = width, .type = type, .values = values.values};
        f->values = (struct matrix){0};
    } else if (!memory_check((double)values.rows * (double)width * (double)element_size(type), "the coded table",
                             "--ignore the columns with the most categories", error) ||
               !matrix_dense(x, values.rows, width, type, error)) {
        return false;
    }
    struct arena arena = {.error = error};
    double *row = ARENA_TAKE(&arena, double, f->width), *features = ARENA_TAKE(&arena, double, width);
    for (int64_t i = 0; !arena.failed && i < values.rows; i++) {
        matrix_rows_f64(&values, i, 1, row);
        encode_row(f, i, row, features);
        elements_from_f64(type, features, width, element_at(type, x->values, i * width));
    }
    return arena_free(&arena);
}

static int64_t count_features(const struct frame_column *column)
{
    return column->role == ROLE_CATEGORY || column->role == ROLE_EMBEDDING ? column->coded
                                                                           : column->role == ROLE_NUMBER;
}

static bool name_features(const struct frame *f, struct names *names, struct error *error)
{
    struct buffer name = {0};
    bool ok = true;
    for (int64_t place = 0; place < f->width; place++) {
        int64_t c = f->order[place];
        const struct frame_column *column = &f->columns[c];
        const char *stem = column->saved_name ? column->saved_name : frame_name(f, c);
        for (int64_t k = 0; ok && k < count_features(column); k++) {
            buffer_truncate(&name, 0);
            buffer_print(&name, "%s", *stem ? stem : frame_handle(f, c).text);
            if (column->role == ROLE_CATEGORY)
                buffer_print(&name, "=%s", names_at(&column->categories.classes, k));
            else if (column->role == ROLE_EMBEDDING)
                buffer_print(&name, "[%" PRId64 "]", k + 1);
            ok = buffer_check(&name, error) && names_add(names, buffer_text(&name), error);
        }
    }
    buffer_free(&name);
    return ok;
}

bool frame_encode(struct frame *f, struct matrix *x, struct names *columns, struct error *error)
{
    if (!f->follows_fit && !learn(f, error))
        return false;
    int64_t numbers = 0, coded = 0;
    for (int64_t c = 0; c < f->width; c++) {
        numbers += f->columns[c].role == ROLE_NUMBER;
        coded += f->columns[c].role == ROLE_NUMBER ? 0 : count_features(&f->columns[c]);
    }
    if (numbers + coded == 0)
        return frame_column_with_role(f, ROLE_TEXT) >= 0 ||
               FAIL(error, "%s: no column is left for the features", f->name);
    if (numbers + coded > MOST_COLUMNS)
        return FAIL(error, "%s: the columns make more features than the limit of %d", f->name, MOST_COLUMNS);
    if (!tell_changes(f)) {
        *x = f->values;
        f->values = (struct matrix){0};
    } else if (!encode(f, numbers + coded, x, error)) {
        return false;
    }
    return (f->header.count == 0 && coded == 0) || name_features(f, columns, error);
}
