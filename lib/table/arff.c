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

/* Keep the first value of the list at p, which may run over several lines. */
static bool read_value_list(struct splitter *s, const char *p, struct names *zeros, struct error *error)
{
    int64_t before = zeros->count;
    for (p += strspn(p, ", \t"); *p != '}'; p += strspn(p, ", \t")) {
        if (at_line_end(p)) {
            p = next_line(s);
            if (!p || *p == '@')
                return FAIL(error, "a list of values is never closed");
            continue;
        }
        s->count = 0;
        buffer_truncate(&s->unquoted, 0);
        bool has_commas = zeros->count == before && p[strcspn(p, ",}\r\n")] == ',';
        if (!take_value(s, &p, has_commas ? ",}\r\n" : " \t,}\r\n", error) ||
            (zeros->count == before && !names_add_bytes(zeros, buffer_text(&s->unquoted), s->unquoted.size, error)))
            return false;
    }
    return zeros->count > before || names_add(zeros, "", error);
}

static bool read_attribute(struct arff *a, struct splitter *s, const char *p, struct names *names, struct error *error)
{
    if (!take_value(s, &p, " \t{\r\n", error) ||
        !names_add_bytes(names, buffer_text(&s->unquoted), s->unquoted.size, error))
        return false;
    if (at_line_end(p) && !(p = next_line(s)))
        p = "";
    a->nominal[names->count - 1] = *p == '{';
    if (*p == '{')
        return read_value_list(s, p + 1, &a->zeros, error);
    bool numeric = take_keyword(&p, "numeric|real|integer|");
    if (!numeric && !take_keyword(&p, "string|date|"))
        return FAIL(error, "an attribute's type must be numeric, string, date or a list of values");
    return names_add(&a->zeros, numeric ? "0" : "", error);
}

bool arff_read_header(struct arff *a, struct splitter *s, struct names *names, struct error *error)
{
    int64_t capacity = 0;
    for (const char *p; (p = next_line(s));) {
        if (take_keyword(&p, "@data|"))
            return true;
        if (take_keyword(&p, "@relation|"))
            continue;
        if (!take_keyword(&p, "@attribute|"))
            return FAIL(error, "expected @attribute or @data");
        if (names->count == MOST_CELLS)
            return FAIL(error, "there are more attributes than the limit of %d", MOST_CELLS);
        if (!GROW(a->nominal, capacity, names->count + 1, error) || !read_attribute(a, s, p, names, error))
            return false;
    }
    return FAIL(error, "the ARFF header has no @data line");
}

/* Does the row end at p, perhaps with a weight such as {5}? */
static bool ends_row(struct arff *a, const char *p)
{
    double weight;
    p += strspn(p, ", \t");
    const char *end = *p == '{' ? number_scan(after_blanks(p + 1), &weight) : NULL;
    bool is_weight = end && *after_blanks(end) == '}' && at_line_end(after_blanks(after_blanks(end) + 1));
    a->has_weights |= is_weight;
    return is_weight || at_line_end(p);
}

static bool split_values(struct arff *a, struct splitter *s, const char *p, const char *stops, struct error *error)
{
    s->count = 0;
    buffer_truncate(&s->unquoted, 0);
    do {
        if (!take_value(s, &p, stops, error))
            return false;
        p = after_blanks(p + (*p == ','));
    } while (*p == ',' || !ends_row(a, p));
    splitter_point(s);
    return s->count == a->zeros.count ||
           FAIL(error, "there are %" PRId64 " values for %" PRId64 " attributes", s->count, a->zeros.count);
}

/* Blanks separate values as commas do, but files that Weka did not write leave New York unquoted. */
static bool split_dense(struct arff *a, struct splitter *s, const char *p, struct error *error)
{
    struct error with_blanks_kept;
    return split_values(a, s, p, ", \t%\r\n", error) || split_values(a, s, p, ",\t%\r\n", &with_blanks_kept);
}

static bool place_pair(struct splitter *s, const struct cell pair[2], double *last, struct error *error)
{
    double index;
    if (!number_parse(pair[0].text, pair[0].length, '.', &index) || index != floor(index) || index <= *last ||
        index >= (double)s->count)
        return FAIL(error, "'%s' is not the number of an attribute, from 0 and rising", cell_shown(pair[0]).text);
    s->cells[(int64_t)index] = pair[1];
    *last = index;
    return true;
}

/* In {0 x 2 y} blanks separate the pairs, and in {0 New York} they do not. */
static const char *sparse_stops(const char *value)
{
    const char *next = after_blanks(value + strcspn(value, " \t,}\r\n"));
    return *next >= '0' && *next <= '9' ? " \t,}\r\n" : ",}\r\n";
}

/* {index value, index value} */
static bool split_sparse(struct arff *a, struct splitter *s, const char *p, struct error *error)
{
    struct splitter *pairs = &a->pairs;
    pairs->count = 0;
    buffer_truncate(&pairs->unquoted, 0);
    for (p = after_blanks(p + 1); *p != '}'; p += *p == ',') {
        if (at_line_end(p))
            return FAIL(error, "a sparse row is never closed");
        if (!take_value(pairs, &p, " \t,}\r\n", error) || !take_value(pairs, &p, sparse_stops(p), error))
            return false;
    }
    if (!ends_row(a, p + 1))
        return FAIL(error, "something other than a weight follows a sparse row");
    splitter_point(pairs);

    for (int64_t c = 0; c < a->zeros.count; c++)
        if (!splitter_add(s, cell_of(names_at(&a->zeros, c)), error))
            return false;
    double last = -1;
    for (int64_t i = 0; i < pairs->count; i += 2)
        if (!place_pair(s, &pairs->cells[i], &last, error))
            return false;
    return true;
}

bool arff_next(struct arff *a, struct splitter *s, struct error *error)
{
    const char *line = next_line(s);
    if (!line)
        return false;
    s->failed = !(*line == '{' ? split_sparse : split_dense)(a, s, line, error);
    return !s->failed;
}

void arff_free(struct arff *a)
{
    names_free(&a->zeros);
    free(a->nominal);
    splitter_free(&a->pairs);
    *a = (struct arff){0};
}
