/* Tables are read twice: first for their numbers, which shows what each column is, and then for any text. */
#include "pack/frame.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "table/decimal_marks.h"

#include <string.h>

static bool check_stacks(const struct frame *f, const struct table *first, const struct table *t, struct error *error)
{
    if (t->least > first->width || t->width < first->least)
        return FAIL(error, "%s has %" PRId64 " columns and %s has %" PRId64 ", so they cannot be stacked", t->name,
                    t->width, first->name, first->width);
    for (int64_t c = 0; c < min64(t->header.count, f->header.count); c++)
        if (strcasecmp(names_at(&t->header, c), frame_name(f, c)) != 0)
            return FAIL(error, "%s: column %" PRId64 " is '%s', but '%s' in an earlier file, so they cannot be stacked",
                        t->name, c + 1, shown(names_at(&t->header, c)).text, shown(frame_name(f, c)).text);
    return true;
}

bool frame_from_tables(struct frame *f, const struct table *tables, int64_t count, struct error *error)
{
    int64_t width = 0, least = 0;
    for (const struct table *t = tables; t < tables + count; t++) {
        if (t->width == 0)
            return FAIL(error, "%s is empty", t->name);
        width = max64(width, t->width);
        least = max64(least, t->least);
    }
    if (!frame_create(f, tables->name, width, error))
        return false;
    f->last_is_spare = least < width;
    f->is_arff = tables->is_arff;
    for (const struct table *t = tables; t < tables + count; t++) {
        if (!check_stacks(f, tables, t, error) || (f->header.count == 0 && !names_copy(&t->header, &f->header, error)))
            return false;
        for (int64_t c = 0; t->is_arff && c < t->width; c++)
            if (t->arff.nominal[c])
                f->columns[c] = (struct frame_column){.role = ROLE_CATEGORY, .chosen = true};
    }
    return true;
}

static bool holds_numbers(const struct frame_column *column)
{
    return column->role <= ROLE_NUMBER;
}

static bool check_marks(const struct frame *f, struct table *t, struct error *error)
{
    bool has_commas = false;
    for (int64_t c = 0; c < t->width; c++)
        has_commas |= holds_numbers(&f->columns[c]) && f->columns[c].cells.commas > 0;
    if (!has_commas && t->splitter.separator != ';')
        return true;
    struct decimal_marks marks = {0};
    for (table_rewind(t); (has_commas || !marks.point.is_proved) && table_next(t, error);)
        for (int64_t c = 0; c < t->width; c++)
            if (holds_numbers(&f->columns[c]))
                decimal_marks_see(&marks, t, c);
    return !table_failed(t) && decimal_marks_check(&marks, t, error);
}

/* Leave a table at the first word of a column, and return it. */
static struct table *find_word(struct table *t, int64_t column, struct error *error)
{
    double value;
    for (;; t++)
        for (table_rewind(t); table_next(t, error);)
            if (cell_read(table_cell(t, column), &value) == CELL_WORD)
                return t;
}

static bool refuse_word(const struct frame *f, const struct table *t, int64_t c, struct error *error)
{
    struct buffer advice = {0};
    bool is_first = t->splitter.row.at == t->body.at, has_numbers = false;
    for (int64_t other = 0; other < t->width; other++)
        has_numbers |= cell_is_number(t->cells[other]);
    if (is_first && t->header.count == 0)
        buffer_print(&advice, "; if this line is a header, give --header yes");
    else if (is_first && !has_numbers)
        buffer_print(&advice, "; a header is one line, without units below it");
    if (f->columns[c].role == ROLE_UNDECIDED) {
        buffer_print(&advice, "; mend it, or if the column holds categories give --categorical");
        buffer_add_shell_word(&advice, frame_handle(f, c).text);
    }
    const char *name = frame_name(f, c);
    error_set(error, "%s: %s %" PRId64 ", column %" PRId64 "%s%s%s: '%s' is not a finite number%s", t->name,
              table_unit(t), t->splitter.row.line, c + 1, *name ? " (" : "", shown(name).text, *name ? ")" : "",
              cell_shown(t->cells[c]).text, buffer_text(&advice));
    buffer_free(&advice);
    return false;
}

/* A column that has words is text, unless they are strays among numbers. */
static bool settle_column(struct frame *f, struct table *tables, int64_t c, struct error *error)
{
    struct frame_column *column = &f->columns[c];
    struct cell_counts cells = column->cells;
    if (!holds_numbers(column) || cells.words == 0)
        return true;
    int64_t numbers = f->values.rows - cells.words - cells.missing;
    if (column->role == ROLE_NUMBER || (numbers > 0 && numbers + cells.figures >= cells.words - cells.figures))
        return refuse_word(f, find_word(tables, c, error), c, error);
    column->role = ROLE_CATEGORY;
    return true;
}

static bool read_text(struct frame *f, struct table *tables, int64_t count, const int64_t *columns, int64_t wanted,
                      struct error *error)
{
    int64_t row = 0;
    for (struct table *t = tables; wanted > 0 && t < tables + count; t++) {
        for (table_rewind(t); table_next(t, error); row++)
            for (const int64_t *c = columns; c < columns + wanted; c++)
                if (!frame_keep_text(f, row, *c, table_cell(t, *c), error))
                    return FAIL_AT(t, error, "%s", error->text);
        if (table_failed(t))
            return false;
    }
    return true;
}

bool frame_read_tables(struct frame *f, struct table *tables, int64_t count, struct error *error)
{
    for (struct table *t = tables; t < tables + count; t++)
        if (frame_column_with_role(f, ROLE_ID) < 0 && !table_has_index(t) && table_column(t, "id|") < 0)
            table_keep_empty_rows(t);
    bool ok = frame_read_numbers(f, tables, count, error);
    int64_t *text_columns = NULL, wanted = 0;
    ok = ok && ALLOCATE(text_columns, f->width, error);
    for (int64_t c = 0; ok && c < f->width; c++) {
        ok = settle_column(f, tables, c, error);
        if (!holds_numbers(&f->columns[c]) && f->columns[c].role != ROLE_IGNORED)
            text_columns[wanted++] = c;
    }
    for (int64_t i = 0; ok && i < count; i++)
        ok = check_marks(f, &tables[i], error);
    ok = ok && read_text(f, tables, count, text_columns, wanted, error);
    free(text_columns);
    return ok;
}

bool table_read_numbers(struct table *table, struct matrix *out, struct error *error)
{
    struct frame f = {0};
    bool ok = frame_from_tables(&f, table, 1, error);
    for (int64_t c = 0; ok && c < f.width; c++)
        f.columns[c].role = ROLE_NUMBER;
    ok = ok && frame_read_tables(&f, table, 1, error);
    if (ok) {
        *out = f.values;
        f.values = (struct matrix){0};
    }
    frame_free(&f);
    return ok;
}
