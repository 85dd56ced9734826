/* Rows that have quoted cells go through libcsv. The others are cut where they lie. */
#include "text/splitter.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/text.h"

#include <csv.h>
#include <string.h>

enum { PIECE = 1 << 16 };

bool line_is_marked(const char *line)
{
    return line[0] == '#' || line[0] == '%';
}

bool line_is_remark(const char *line)
{
    return line_is_marked(line) && strchr(" \t\r\n#%", line[1]);
}

static bool refuse_long_cell(struct error *error)
{
    return FAIL(error, "a cell is longer than the limit of %s", size_text(MOST_TEXT).text);
}

static inline bool add_cell(struct splitter *s, struct cell cell, struct error *error)
{
    if (cell.length > MOST_TEXT)
        return refuse_long_cell(error);
    if (s->count == MOST_CELLS)
        return FAIL(error, "there are more columns than the limit of %d", MOST_CELLS);
    if (!GROW(s->cells, s->capacity, s->count + 1, error))
        return false;
    s->cells[s->count++] = cell;
    return true;
}

bool splitter_add(struct splitter *s, struct cell cell, struct error *error)
{
    return add_cell(s, cell, error);
}

static bool split_at_blanks(struct splitter *s, const char *p, const char *end, struct error *error)
{
    for (;;) {
        while (p < end && is_blank(*p))
            p++;
        if (p == end)
            return true;
        const char *first = p;
        while (p < end && !is_blank(*p))
            p++;
        if (!add_cell(s, (struct cell){first, p - first}, error))
            return false;
    }
}

static bool split_at_separators(struct splitter *s, const char *p, const char *end, struct error *error)
{
    for (;;) {
        const char *stop = memchr(p, s->separator, (size_t)(end - p));
        if (!add_cell(s, cell_trimmed((struct cell){p, (stop ? stop : end) - p}), error))
            return false;
        if (!stop)
            return true;
        p = stop + 1;
    }
}

/* A quote within a cell, as in 5" disk, is only a character. */
static bool has_quoted_cell(const char *line, const char *end, char separator)
{
    for (const char *quote = line; (quote = memchr(quote, '"', (size_t)(end - quote))); quote++) {
        const char *p = quote;
        while (p > line && p[-1] != separator && is_blank(p[-1]))
            p--;
        if (p == line || p[-1] == separator)
            return true;
    }
    return false;
}

void splitter_point(struct splitter *s)
{
    const char *text = buffer_text(&s->unquoted);
    for (int64_t i = 0; i < s->count; text += s->cells[i++].length)
        s->cells[i].text = text;
}

struct quoted_row {
    struct splitter *splitter;
    struct error *error;
    int64_t open_bytes; /* given to libcsv since it last ended a cell */
    bool has_escapes;   /* a quote within a cell is written \" */
    bool ended, failed;
};

static void end_cell(void *text, size_t length, void *state)
{
    struct quoted_row *row = state;
    row->open_bytes = 0;
    if (row->failed || (!text && row->splitter->separator == ' '))
        return;
    buffer_add(&row->splitter->unquoted, text, (int64_t)length);
    row->failed = !add_cell(row->splitter, (struct cell){NULL, (int64_t)length}, row->error);
}

static void end_row(int terminator, void *state)
{
    (void)terminator;
    ((struct quoted_row *)state)->ended = true;
}

/* Give libcsv the line at s->next, in pieces so that an endless cell is noticed. */
static bool parse_line(struct csv_parser *parser, struct quoted_row *row)
{
    struct text_place *next = &row->splitter->next;
    const char *end = text_next_line(text_line_end(next->at));
    while (next->at < end && !row->failed) {
        size_t size = (size_t)min64(end - next->at, PIECE);
        const char *piece = next->at;
        if (row->has_escapes && strncmp(piece, "\\\"", 2) == 0) {
            piece = "\"\"";
            size = 2;
        } else if (row->has_escapes) {
            const char *backslash = memchr(piece + 1, '\\', size - 1);
            size = backslash ? (size_t)(backslash - piece) : size;
        }
        row->open_bytes += (int64_t)size;
        if (csv_parse(parser, piece, size, end_cell, end_row, row) != size)
            return FAIL(row->error, "a quote is out of place or is never closed; "
                                    "within a quoted cell, a quote is written twice");
        if (row->open_bytes > 2 * MOST_TEXT + PIECE)
            return refuse_long_cell(row->error);
        next->at += size;
    }
    next->line++;
    return !row->failed;
}

static bool parse_row(struct splitter *s, char separator, bool has_escapes, struct error *error)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, PIECE / 16);
    struct quoted_row row = {.splitter = s, .error = error, .has_escapes = has_escapes};
    bool ok = true;
    while (ok && !row.ended && *s->next.at)
        ok = parse_line(&parser, &row);
    if (ok && !row.ended && csv_fini(&parser, end_cell, end_row, &row) != 0)
        ok = FAIL(error, "a quote is never closed");
    csv_free(&parser);
    if (!ok || row.failed || !buffer_check(&s->unquoted, error))
        return false;
    splitter_point(s);
    return true;
}

/* R's write.table escapes a quote with a backslash, which in CSV is a plain character, as in "C:\". */
static bool split_quoted(struct splitter *s, char separator, struct error *error)
{
    struct error not_from_r;
    if (parse_row(s, separator, false, error))
        return true;
    s->next = s->row;
    return splitter_begin_row(s) && parse_row(s, separator, true, &not_from_r);
}

bool splitter_begin_row(struct splitter *s)
{
    for (const char *p = s->next.at; *p; p++) {
        if (*p == '\n' || (*p == '\r' && p[1] != '\n')) {
            s->next = (struct text_place){p + 1, s->next.line + 1};
        } else if (*p != '\r' && (!is_blank(*p) || (*p == '\t' && s->separator == '\t'))) {
            s->row = s->next;
            s->count = 0;
            buffer_truncate(&s->unquoted, 0);
            return true;
        }
    }
    return false;
}

const char *quoted_cell_end(const char *open)
{
    const char *p = strchr(open + 1, '"');
    while (p && p[1] == '"')
        p = strchr(p + 2, '"');
    return p ? p + 1 : NULL;
}

/* A sentence may begin with a quotation, so quotes mark a cell only if they enclose it all. */
static bool take_whole_row(struct splitter *s, struct error *error)
{
    const char *line = s->row.at + strspn(s->row.at, " \t"), *end = *line == '"' ? quoted_cell_end(line) : NULL;
    if (end && strchr("\r\n", end[strspn(end, " \t")]))
        return parse_row(s, ',', false, error);
    if (end && end[-2] == '\\' && text_line_end(line)[-1] == '"')
        return parse_row(s, ',', true, error);
    end = text_line_end(line);
    s->next = (struct text_place){text_next_line(end), s->row.line + 1};
    return add_cell(s, cell_trimmed((struct cell){line, end - line}), error);
}

static bool split_row(struct splitter *s, struct error *error)
{
    if (s->separator == NO_SEPARATOR)
        return take_whole_row(s, error);
    const char *line = s->row.at, *end = text_line_end(line);
    bool remark = line_is_remark(line) && (is_blank(s->separator) || !memchr(line, s->separator, (size_t)(end - line)));
    if (!remark && has_quoted_cell(line, end, s->separator))
        return split_quoted(s, s->separator, error);
    s->next = (struct text_place){text_next_line(end), s->row.line + 1};
    return remark || (s->separator == ' ' ? split_at_blanks : split_at_separators)(s, line, end, error);
}

bool splitter_next(struct splitter *s, struct error *error)
{
    while (!s->failed && splitter_begin_row(s)) {
        s->failed = !split_row(s, error);
        if (!s->failed && s->count > 0)
            return true;
    }
    return false;
}

int64_t splitter_used(const struct splitter *s)
{
    int64_t used = s->count;
    while (used > 0 && s->cells[used - 1].length == 0)
        used--;
    return used;
}

void splitter_free(struct splitter *s)
{
    free(s->cells);
    buffer_free(&s->unquoted);
    *s = (struct splitter){0};
}
