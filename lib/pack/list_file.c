#include "pack/list_file.h"

#include "base/numbers.h"
#include "matrix/limits.h"
#include "pack/id_lookup.h"
#include "text/text.h"

#include <stddef.h>

enum { SPARE_LINES = 2 }; /* a header, and one to show that there are too many */

/* A line is one text, commas and all, unless it is in quotes. */
static bool take_line(struct splitter *s, struct cell *text, struct error *error)
{
    const char *end = text_line_end(s->next.at);
    *text = cell_trimmed((struct cell){s->next.at, end - s->next.at});
    if (text->length == 0 || text->text[0] != '"') {
        s->row = s->next;
        s->next = (struct text_place){text_next_line(end), s->next.line + 1};
        return true;
    }
    if (!splitter_next(s, error))
        return false;
    *text = s->cells[0];
    return splitter_used(s) <= 1 || FAIL(error, "there is more than one cell");
}

/* Blank lines past `most` are passed over, so that a flood of them costs no memory. */
static bool read_lines(const struct input *in, int64_t most, bool keep_blanks, struct names *lines, struct error *error)
{
    struct splitter s = {.next = {in->bytes, 1}, .separator = ','};
    bool ok = true;
    while (ok && (keep_blanks && lines->count < most ? *s.next.at != '\0' : splitter_begin_row(&s))) {
        struct cell text;
        ok = take_line(&s, &text, error);
        text = cell_unguarded(text);
        ok = ok && names_add_bytes(lines, text.text, text.length, error);
        if (ok && lines->count > most)
            ok = FAIL(error, "the file has %" PRId64 " lines for %" PRId64 " rows", text_count_lines(in->bytes),
                      most - SPARE_LINES);
    }
    if (!ok)
        error_locate(error, "%s: line %" PRId64, in->name, s.row.line);
    splitter_free(&s);
    return ok;
}

static int64_t count_to_last_text(const struct names *lines)
{
    int64_t count = lines->count;
    while (count > 0 && !*names_at(lines, count - 1))
        count--;
    return count;
}

static bool first_comes_again(const struct names *lines)
{
    for (int64_t i = 1; i < lines->count; i++)
        if (cell_equals(cell_of(names_at(lines, i)), names_at(lines, 0)))
            return true;
    return false;
}

static bool has_header(const struct names *lines, int64_t expected)
{
    struct cell first = cell_of(lines->count > 0 ? names_at(lines, 0) : "");
    return cell_is_among(first, "id|label|labels|") ||
           (expected != ANY_COUNT && lines->count > expected && cell_is_among(first, ID_WORDS LABEL_WORDS "x|y|") &&
            !first_comes_again(lines));
}

/* Drop a header, and blank lines past the end. A wrong guess would shift every row, so none is made. */
static bool trim_lines(const struct names *lines, int64_t expected, struct names *list, struct error *error)
{
    int64_t first = has_header(lines, expected), end = lines->count;
    if (expected != ANY_COUNT && end > 0 && end - first > expected) {
        struct cell top = cell_of(names_at(lines, 0));
        bool may_be_header = first == 0 && top.length > 0 && !cell_is_number(top) && !first_comes_again(lines);
        end = may_be_header ? end : max64(count_to_last_text(lines), first + expected);
    }
    for (int64_t i = first; i < end; i++)
        if (!names_add(list, names_at(lines, i), error))
            return false;
    return true;
}

bool list_read(struct source *source, int64_t expected, bool keep_blanks, struct names *list, struct error *error)
{
    if (source->kind == SOURCE_ARRAY) {
        struct array array = {0};
        bool ok = source_array(source, ARRAY_NAMES, false, &array, error) && names_copy(&array.text, list, error);
        array_free(&array);
        return ok;
    }
    struct names lines = {0};
    bool ok = read_lines(&source->in, expected == ANY_COUNT ? MOST_ROWS : expected + SPARE_LINES, keep_blanks, &lines,
                         error) &&
              trim_lines(&lines, expected, list, error);
    names_free(&lines);
    return ok;
}

bool list_read_column(struct table *t, int64_t column, struct names *list, struct error *error)
{
    for (table_rewind(t); table_next(t, error);) {
        struct cell text = cell_unguarded(t->cells[column]);
        if (!names_add_bytes(list, text.text, text.length, error))
            return false;
    }
    return !table_failed(t);
}

static bool read_ids(struct source *source, int64_t rows, struct names *ids, struct error *error)
{
    struct table t = {0};
    struct error not_a_table;
    bool is_table = source->kind == SOURCE_TEXT && table_open(&t, &source->in, HEADER_GUESS, NULL, &not_a_table) &&
                    t.width > 1 && table_column(&t, "id|") >= 0;
    bool ok = is_table ? list_read_column(&t, table_column(&t, "id|"), ids, error)
                       : list_read(source, rows, false, ids, error);
    table_free(&t);
    return ok;
}

bool ids_read(const char *word, const char *encoding, int64_t rows, struct names *ids, struct error *error)
{
    struct source source;
    bool ok = source_read(word, encoding, &source, error) && read_ids(&source, rows, ids, error);
    if (ok && ids->count == 0)
        ok = FAIL(error, "%s holds no ids", source.in.name);
    if (ok && rows != ANY_COUNT && ids->count != rows)
        ok = FAIL(error, "%s has %" PRId64 " id%s for %" PRId64 " rows%s", source.in.name, ids->count,
                  plural(ids->count), rows, ids->count == rows + 1 ? "; a header must read `id`" : "");
    ok = ok && (ids_check(ids, error) || FAIL_IN(error, "%s", source.in.name));
    source_free(&source);
    return ok;
}
