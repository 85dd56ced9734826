#include "table/arff.h"

#include "base/memory.h"
#include "text/number.h"
#include "text/text.h"

#include <math.h>
#include <string.h>

static const char *after_blanks(const char *p)
{
    return p + strspn(p, " \t");
}

static bool at_line_end(const char *p)
{
    return strchr("\r\n%", *p);
}

/* Begin a row at the next line that holds more than a comment, and return its first word. */
static const char *next_line(struct splitter *s)
{
    while (splitter_begin_row(s)) {
        s->next = (struct text_place){text_next_line(text_line_end(s->row.at)), s->row.line + 1};
        if (!at_line_end(after_blanks(s->row.at)))
            return after_blanks(s->row.at);
    }
    return NULL;
}

static bool take_keyword(const char **p, const char *words)
{
    struct cell word = {*p, (int64_t)strcspn(*p, " \t\r\n%'\"")};
    bool found = cell_is_among(word, words);
    if (found)
        *p = after_blanks(*p + word.length);
    return found;
}

bool arff_recognise(const char *text)
{
    struct splitter s = {.next = {text, 1}};
    const char *line = next_line(&s);
    if (line && take_keyword(&line, "@relation|@attribute|"))
        return true;
    /* Under a stray line the header would otherwise pass for a table's title, and its types be lost. */
    for (int tries = 0; line && tries < 3; tries++)
        if ((line = next_line(&s)) && take_keyword(&line, "@attribute|"))
            return true;
    return false;
}

static bool take_quoted(const char **from, struct buffer *text, struct error *error)
{
    const char *p = *from;
    for (char quote = *p++; *p != quote; p++) {
        bool escaped = *p == '\\';
        p += escaped;
        if (strchr("\r\n", *p))
            return FAIL(error, "a quote is never closed");
        buffer_add(text, !escaped ? p : *p == 'n' ? "\n" : *p == 't' ? "\t" : *p == 'r' ? "\r" : p, 1);
    }
    *from = p + 1;
    return true;
}

/* Add the value at *p, which ends at one of stops unless it is quoted, to s. splitter_point then finds its text. */
static bool take_value(struct splitter *s, const char **p, const char *stops, struct error *error)
{
    int64_t before = s->unquoted.size;
    *p = after_blanks(*p);
    if (**p == '\'' || **p == '"') {
        if (!take_quoted(p, &s->unquoted, error))
            return false;
    } else {
        struct cell bare = cell_trimmed((struct cell){*p, (int64_t)strcspn(*p, stops)});
        buffer_add(&s->unquoted, bare.text, cell_equals(bare, "?") ? 0 : bare.length);
        *p += bare.length;
    }
    *p = after_blanks(*p);
    return buffer_check(&s->unquoted, error) && splitter_add(s, (struct cell){NULL, s->unquoted.size - before}, error);
}

static bool read_attribute(struct table *t, const char *p, int64_t *capacity, struct error *error)
{
    struct splitter *s = &t->splitter;
    if (t->width == MOST_CELLS)
        return FAIL(error, "there are more attributes than the limit of %d", MOST_CELLS);
    if (!take_value(s, &p, " \t{\r\n", error) || !GROW(t->arff_nominal, *capacity, t->width + 1, error))
        return false;
    bool nominal = *p == '{', numeric = take_keyword(&p, "numeric|real|integer|");
    if (!nominal && !numeric && !take_keyword(&p, "string|date|"))
        return FAIL(error, "an attribute's type must be numeric, string, date or a list of values");
    p += nominal;
    if (nominal && !take_value(s, &p, ",}\r\n", error))
        return false;
    splitter_point(s);
    t->arff_nominal[t->width++] = nominal;
    struct cell zero = nominal ? s->cells[1] : cell_of(numeric ? "0" : "");
    return names_add_bytes(&t->header, s->cells[0].text, s->cells[0].length, error) &&
           names_add_bytes(&t->arff_zeros, zero.text, zero.length, error);
}

bool arff_read_header(struct table *t, struct error *error)
{
    int64_t capacity = 0;
    t->splitter = (struct splitter){.next = t->body, .separator = ','};
    for (const char *p; (p = next_line(&t->splitter));) {
        if (take_keyword(&p, "@data|")) {
            t->body = t->splitter.next;
            t->least = t->width;
            return true;
        }
        if (take_keyword(&p, "@relation|"))
            continue;
        if (!take_keyword(&p, "@attribute|"))
            return FAIL_AT(t, error, "expected @attribute or @data");
        if (!read_attribute(t, p, &capacity, error))
            return FAIL_AT(t, error, "%s", error->text);
    }
    return FAIL(error, "%s: the ARFF header has no @data line", t->name);
}

static bool split_dense(struct table *t, const char *p, struct error *error)
{
    struct splitter *s = &t->splitter;
    do {
        if (!take_value(s, &p, ",\t%\r\n", error))
            return false;
        p = after_blanks(p + (*p == ','));
    } while (!at_line_end(p));
    splitter_point(s);
    return s->count == t->width ||
           FAIL(error, "there are %" PRId64 " values for %" PRId64 " attributes", s->count, t->width);
}

static bool place_pair(struct table *t, const struct cell pair[2], double *last, struct error *error)
{
    double index;
    if (!number_parse(pair[0].text, pair[0].length, '.', &index) || index != floor(index) || index <= *last ||
        index >= (double)t->width)
        return FAIL(error, "'%s' is not the number of an attribute, from 0 and rising", cell_shown(pair[0]).text);
    t->splitter.cells[(int64_t)index] = pair[1];
    *last = index;
    return true;
}

/* {index value, index value} */
static bool split_sparse(struct table *t, const char *p, struct error *error)
{
    struct splitter *pairs = &t->arff_pairs;
    pairs->count = 0;
    buffer_truncate(&pairs->unquoted, 0);
    for (p = after_blanks(p + 1); *p != '}'; p += *p == ',') {
        if (at_line_end(p))
            return FAIL(error, "a sparse row is never closed");
        if (!take_value(pairs, &p, " \t,}\r\n", error) || !take_value(pairs, &p, ",}\r\n", error))
            return false;
    }
    if (!at_line_end(after_blanks(p + 1)))
        return FAIL(error, "something follows a sparse row; weights for rows are not supported");
    splitter_point(pairs);

    for (int64_t c = 0; c < t->width; c++)
        if (!splitter_add(&t->splitter, cell_of(names_at(&t->arff_zeros, c)), error))
            return false;
    double last = -1;
    for (int64_t i = 0; i < pairs->count; i += 2)
        if (!place_pair(t, &pairs->cells[i], &last, error))
            return false;
    return true;
}

bool arff_next(struct table *t, struct error *error)
{
    const char *line = next_line(&t->splitter);
    if (!line)
        return false;
    t->splitter.failed = !(*line == '{' ? split_sparse : split_dense)(t, line, error);
    return !t->splitter.failed;
}
