/* Tables are read twice: first for their numbers, which shows what each column is, and then for any text. */
#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"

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
    f->has_semicolons = tables->splitter.separator == ';';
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

/* Leave a table at this row of the frame, and return it. */
static struct table *find_row(struct table *t, int64_t row, struct error *error)
{
    for (;; t++)
        for (table_rewind(t); table_next(t, error);)
            if (row-- == 0)
                return t;
}

/* Put the place of a cell before the message, and for a stray word some advice after it. */
static bool refuse_cell(const struct frame *f, const struct table *t, int64_t c, bool is_stray, struct error *error)
{
    struct buffer advice = {0};
    bool is_first = is_stray && t->splitter.row.at == t->body.at, has_numbers = false;
    for (int64_t other = 0; other < t->width; other++)
        has_numbers |= cell_is_number(t->cells[other]);
    if (is_first && t->header.count == 0)
        buffer_print(&advice, "; if this line is a header, give --header yes");
    else if (is_first && !has_numbers)
        buffer_print(&advice, "; a header is one line, without units below it");
    if (is_stray && f->columns[c].role == ROLE_UNDECIDED) {
        buffer_print(&advice, "; mend it, --ignore the column, or if it holds categories give --categorical");
        buffer_add_shell_word(&advice, frame_handle(f, c).text);
    }
    const char *name = frame_name(f, c);
    error_set(error, "%s: %s %" PRId64 ", column %" PRId64 "%s%s%s: %s%s", t->name, table_unit(t), t->splitter.row.line,
              c + 1, *name ? " (" : "", shown(name).text, *name ? ")" : "", error->text, buffer_text(&advice));
    buffer_free(&advice);
    return false;
}

/* Refuse words among numbers before their columns are kept as text, which in a wide table would cost much memory. */
static bool check_strays(const struct frame *f, struct table *tables, int64_t c, struct error *error)
{
    struct cell_counts cells = f->columns[c].cells;
    if (!holds_numbers(&f->columns[c]) || cells.words == 0 || cells.figures > 0 ||
        (f->columns[c].role == ROLE_UNDECIDED && 2 * cells.words > f->values.rows - cells.missing))
        return true;
    double value;
    for (struct table *t = tables;; t++)
        for (table_rewind(t); table_next(t, error);)
            if (cell_read(table_cell(t, c), &value) == CELL_WORD) {
                error_set(error, "'%s' is not a finite number", cell_shown(t->cells[c]).text);
                return refuse_cell(f, t, c, true, error);
            }
}

/* A spreadsheet's numbers for dates count from another day than ours. Only --like has set a notation by now. */
static bool check_dates(const struct frame *f, int64_t c, struct error *error)
{
    const struct frame_column *column = &f->columns[c];
    return column->notation < FIGURE_DATE || column->cells.words > 0 || column->cells.missing == f->values.rows ||
           FAIL(error, "%s: column %s has bare numbers, where the saved run had dates or times; save them as that",
                f->name, shown(frame_handle(f, c).text).text);
}

/* A doubt about day and month waits for the last round, since another column may settle it. */
static bool convert_words(struct frame *f, struct table *tables, int64_t c, bool is_last_round, struct error *error)
{
    struct frame_column *column = &f->columns[c];
    if (column->role == ROLE_EMBEDDING ? column->vectors != NULL : !holds_numbers(column) || column->cells.words == 0)
        return true;
    int64_t culprit = 0, row = 0;
    enum column_reading result = holds_numbers(column) ? frame_convert_figures(f, c, &culprit, error) : NOT_CONVERTED;
    result = result == NOT_CONVERTED ? frame_convert_embedding(f, c, &culprit, error) : result;
    column->role = result == NOT_CONVERTED ? ROLE_CATEGORY : column->role;
    if (result < CONVERSION_STRAY || (result == CONVERSION_DOUBTFUL && !is_last_round))
        return result != CONVERSION_FAILED;
    while (column->categories.label[row] != culprit)
        row++;
    struct error unused;
    return refuse_cell(f, find_row(tables, row, &unused), c, result == CONVERSION_STRAY, error);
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
        ok = check_strays(f, tables, c, error) && check_dates(f, c, error);
        if (holds_numbers(&f->columns[c]) ? f->columns[c].cells.words > 0 : f->columns[c].role != ROLE_IGNORED)
            text_columns[wanted++] = c;
    }
    ok = ok && frame_settle_marks(f, tables, count, error) && read_text(f, tables, count, text_columns, wanted, error);
    for (int64_t i = 0; ok && i < 2 * wanted; i++)
        ok = convert_words(f, tables, text_columns[i % wanted], i >= wanted, error);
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
