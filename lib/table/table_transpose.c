/* A table is transposed as text, so that the rules for headers, ids and categories apply to it unchanged. */
#include "base/memory.h"
#include "table/table.h"

#include <string.h>

/* The rows of the result. The first pass has no text, and only measures them. */
struct lines {
    char *text;
    int64_t *end;
};

static void put(struct lines *lines, int64_t line, char c)
{
    if (lines->text)
        lines->text[lines->end[line]] = c;
    lines->end[line]++;
}

/* Cells end in semicolons, which leave decimal commas alone; all but numbers are quoted. */
static void put_cell(struct lines *lines, int64_t line, struct cell cell)
{
    bool quoted = cell.length > 0 && !cell_is_number(cell);
    if (quoted)
        put(lines, line, '"');
    for (int64_t i = 0; i < cell.length; i++) {
        if (cell.text[i] == '"')
            put(lines, line, '"');
        put(lines, line, cell.text[i]);
    }
    if (quoted)
        put(lines, line, '"');
    put(lines, line, ';');
}

static bool put_table(struct table *t, struct lines *lines, struct error *error)
{
    for (int64_t c = 0; c < t->header.count; c++)
        put_cell(lines, c, cell_of(names_at(&t->header, c)));
    for (table_rewind(t); table_next(t, error);)
        for (int64_t c = 0; c < t->width; c++)
            put_cell(lines, c, t->cells[c]);
    return !table_failed(t);
}

static bool transpose(struct table *t, struct lines *lines, int64_t *size, struct error *error)
{
    if (t->is_arff)
        return FAIL(error, "%s: an ARFF file has its samples in rows, so --transpose does not apply", t->name);
    if (!ALLOCATE(lines->end, t->width, error) || !put_table(t, lines, error))
        return false;
    for (int64_t c = 0; c < t->width; c++) {
        int64_t length = lines->end[c];
        lines->end[c] = *size;
        *size += length;
    }
    if (!ALLOCATE(lines->text, *size + 1, error) || !put_table(t, lines, error))
        return false;
    for (int64_t c = 0; c<t->width && * size> 0; c++)
        lines->text[lines->end[c] - 1] = '\n';
    return true;
}

bool table_transpose(struct input *in, struct error *error)
{
    struct table t;
    struct lines lines = {0};
    int64_t size = 0;
    bool ok = table_open(&t, in, HEADER_GUESS, NULL, error) && transpose(&t, &lines, &size, error);
    t.is_doubtful = false; /* either way it becomes the first column */
    table_tell(&t);
    table_free(&t);
    free(lines.end);
    input_free(in);
    in->bytes = lines.text;
    in->size = size;
    return ok;
}
