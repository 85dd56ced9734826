#include "rows/append.h"

#include "base/numbers.h"
#include "rows/table_copy.h"
#include "text/number.h"
#include "text/quote.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_JUDGED = 100, OWN_COLUMNS = 3 };

struct appending {
    FILE *out;
    struct rows *rows;
    const struct scores *f;
    const struct labels *y;
    const struct prediction_options *how;
    struct names added, cells;
    char separator, decimal_mark;
};

static bool is_taken(const struct names *columns, const char *name)
{
    for (int64_t c = 0; c < columns->count; c++) {
        const struct cell own = cell_trimmed(cell_of(names_at(columns, c)));
        if (strncasecmp(own.text, name, (size_t)own.length) == 0 && !name[own.length])
            return true;
    }
    return false;
}

/* If any name is taken, all get a prefix: seep_, then seep2_ and so on. */
static bool name_added_columns(struct appending *a, struct error *error)
{
    static const char *const own[OWN_COLUMNS] = {"label", "confidence", "source"};
    const int64_t count = OWN_COLUMNS + (a->how->with_scores ? a->f->classes.count : 0);
    struct buffer name = {0};
    bool ok = true;
    for (int64_t attempt = 0; ok && a->added.count < count;) {
        const int64_t k = a->added.count;
        buffer_truncate(&name, 0);
        if (attempt > 1)
            buffer_print(&name, "seep%" PRId64 "_", attempt);
        buffer_print(&name, "%s%s%s", attempt == 1 ? "seep_" : "", k < OWN_COLUMNS ? own[k] : "score_",
                     k < OWN_COLUMNS ? "" : names_at(&a->f->classes, k - OWN_COLUMNS));
        ok = buffer_check(&name, error) && names_add(&a->added, buffer_text(&name), error);
        if (ok && is_taken(&a->rows->columns, buffer_text(&name))) {
            names_free(&a->added);
            attempt++;
        }
    }
    buffer_free(&name);
    return ok;
}

static void add_text(const struct appending *a, const char *text)
{
    putc_unlocked(a->separator, a->out);
    quote_cell_as(a->out, text,
                  QUOTE_GUARD | (a->separator == ' ' && (!*text || strchr(text, ' ')) ? QUOTE_ALWAYS : 0));
}

static void add_number(const struct appending *a, char *text)
{
    if (strchr(text, '.'))
        *strchr(text, '.') = a->decimal_mark;
    putc_unlocked(a->separator, a->out);
    fputs_unlocked(text, a->out);
}

static void add_names(const struct appending *a)
{
    for (int64_t k = 0; k < a->added.count; k++)
        add_text(a, names_at(&a->added, k));
}

static void add_prediction(const struct appending *a, int64_t row)
{
    const struct prediction p = prediction_of(a->f, a->y, row, a->how->min_confidence);
    char number[NUMBER_SIZE];
    add_text(a, p.label == UNKNOWN ? "" : names_at(&a->f->classes, p.label));
    snprintf(number, sizeof number, "%.6g", p.confidence);
    add_number(a, number);
    add_text(a, p.source);
    for (int64_t c = 0; a->how->with_scores && c < a->f->classes.count; c++) {
        number_spell(scores_at(a->f, 0, row, c), number);
        add_number(a, number);
    }
}

/* A spreadsheet that wrote 1,5 would take 0.5 for text or a date. */
static bool find_decimal_mark(struct appending *a, struct error *error)
{
    int64_t commas = 0, points = 0;
    for (int64_t i = 0; a->separator != ',' && i < min64(a->f->rows, ROWS_JUDGED); i++) {
        if (!rows_read(a->rows, i, &a->cells, error))
            return false;
        for (int64_t c = 0; c < a->cells.count; c++) {
            double value;
            const enum cell_kind kind = cell_read(cell_of(names_at(&a->cells, c)), &value);
            commas += kind == CELL_COMMA_NUMBER;
            points += kind == CELL_NUMBER && strchr(names_at(&a->cells, c), '.');
        }
    }
    a->decimal_mark = commas > points ? ',' : '.';
    return true;
}

static bool copy_tables(struct appending *a, struct error *error)
{
    struct table_copy copy = {.out = a->out, .rows = a->rows};
    if (table_copy_header(&copy))
        add_names(a);
    for (int64_t i = 0; i < a->f->rows && !ferror(a->out); i++) {
        if (!table_copy_row(&copy, i, error))
            return false;
        add_prediction(a, i);
    }
    table_copy_finish(&copy);
    return true;
}

static bool copy_tables_encoded(struct appending *a, const char *encoding, struct error *error)
{
    FILE *out = a->out;
    char *text = NULL;
    size_t size = 0;
    struct input in = {0};
    a->out = open_memstream(&text, &size);
    bool ok = a->out ? copy_tables(a, error) && (!ferror(a->out) || FAIL(error, "out of memory"))
                     : FAIL(error, "out of memory");
    if (a->out)
        fclose(a->out);
    in.bytes = text;
    in.size = (int64_t)size;
    ok = ok && text_encode(&in, encoding, error);
    if (ok)
        fwrite(in.bytes, 1, (size_t)in.size, out);
    input_free(&in);
    return ok;
}

/* Cells that were in a CSV file already stay as they were. */
static int quoting_of(const struct source_table *source)
{
    return !source || source->note.origin.flags & (NOTE_ARFF | NOTE_CONVERTED) ? QUOTE_GUARD : 0;
}

static void write_cells(const struct appending *a, const char *id, const struct names *cells, int quoting)
{
    if (id)
        quote_cell(a->out, id);
    for (int64_t c = 0; c < cells->count; c++) {
        if (id || c > 0)
            putc_unlocked(',', a->out);
        quote_cell_as(a->out, names_at(cells, c), quoting);
    }
}

static bool convert_rows(struct appending *a, struct error *error)
{
    const bool is_table = a->rows->kind == ROWS_TABLE;
    write_cells(a, is_table ? NULL : "id", &a->rows->columns, QUOTE_GUARD);
    add_names(a);
    putc_unlocked('\n', a->out);
    for (int64_t i = 0; i < a->f->rows && !ferror(a->out); i++) {
        struct row_number room;
        if (!rows_read(a->rows, i, &a->cells, error))
            return false;
        write_cells(a, is_table ? NULL : row_id(a->rows->records.ids, i, &room), &a->cells,
                    quoting_of(is_table ? rows_seek(a->rows, i, error) : NULL));
        add_prediction(a, i);
        putc_unlocked('\n', a->out);
    }
    return true;
}

bool append_predictions(FILE *out, struct rows *rows, const struct scores *f, const struct labels *y,
                        const struct prediction_options *how, struct error *error)
{
    struct appending a = {.out = out, .rows = rows, .f = f, .y = y, .how = how, .separator = ',', .decimal_mark = '.'};
    bool ok = name_added_columns(&a, error);
    if (ok && tables_can_be_copied(rows)) {
        const char *encoding = rows->tables->note.origin.encoding;
        a.separator = rows->tables->table.splitter.separator;
        ok = find_decimal_mark(&a, error) &&
             (*encoding ? copy_tables_encoded(&a, encoding, error) : copy_tables(&a, error));
    } else if (ok) {
        ok = convert_rows(&a, error);
    }
    names_free(&a.added);
    names_free(&a.cells);
    return ok;
}
