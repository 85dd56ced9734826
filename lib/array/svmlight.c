/* The format of SVMlight and libsvm: a line a sample, with its label and then COLUMN:VALUE for each entry. */
#include "array/array_formats.h"
#include "array/entries.h"
#include "array/stored.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/text.h"
#include "text/word_reader.h"

#include <math.h>
#include <string.h>

/* Rows without entries look like a list of labels; so many of them in a row settle the matter. */
enum { LINES_SNIFFED = 100 };

static bool word_to_entry(struct word word, int64_t *column, double *value)
{
    const char *colon = memchr(word.text, ':', (size_t)word.length);
    int64_t before = colon ? colon - word.text : 0;
    return colon && word_to_count((struct word){word.text, before}, column) &&
           word_to_real((struct word){colon + 1, word.length - before - 1}, value);
}

/* SVMlight's own fields, which precede the entries: a query's number, a slack's, and a row's weight. */
static bool is_field(struct word word)
{
    const char *colon = memchr(word.text, ':', (size_t)word.length);
    struct word key = {word.text, colon ? colon - word.text : 0};
    return word_is(key, "qid") || word_is(key, "sid") || word_is(key, "cost");
}

/* Returns the first word after the line's label and fields. The label is empty if there is none. */
static struct word read_opening(struct words *words, struct word *label)
{
    struct word word = *label = words_next(words);
    if (memchr(word.text, ':', (size_t)word.length))
        label->length = 0;
    else
        word = words_next(words);
    while (is_field(word))
        word = words_next(words);
    return word;
}

/* Such as 9:05 or 12:30.5. */
static bool could_be_time(struct word entry, int64_t column, double value)
{
    const char *after = (const char *)memchr(entry.text, ':', (size_t)entry.length) + 1;
    return column < 60 && value < 60 && strspn(after, "0123456789") == 2;
}

/*
 * An entry after a number settles it. Without that, a table's times of day and ids such as 1:20345 look like entries,
 * so there must be one that is no time, and that has a fraction or a neighbour.
 */
static bool svmlight_recognise(const struct input *in)
{
    struct words words = words_start(in, '#');
    for (int line = 0; line < LINES_SNIFFED && words_next_line(&words); line++) {
        struct word label, entry = read_opening(&words, &label);
        int64_t column, count = 0;
        double value, number;
        for (bool only_times = true; entry.length > 0; entry = words_next(&words)) {
            if (!word_to_entry(entry, &column, &value))
                return false;
            only_times &= could_be_time(entry, column, value);
            count++;
            if (word_to_real(label, &number) || (label.length > 0 && count > 1) ||
                (!only_times && (count > 1 || (label.length == 0 && value != floor(value)))))
                return true;
        }
    }
    return false;
}

static bool read_row(struct words *words, struct edge_list *list, struct names *labels, struct error *error)
{
    struct word label, word = read_opening(words, &label);
    if (memchr(label.text, ',', (size_t)label.length))
        return words_fail(words, "a single label", label, error);
    if (labels->count == MOST_ROWS)
        return FAIL(error, "the file is past the limit of %d rows", MOST_ROWS);
    for (int64_t before = -1, column; word.length > 0; before = column, word = words_next(words)) {
        double value;
        if (!word_to_entry(word, &column, &value))
            return words_fail(words, "COLUMN:VALUE", word, error);
        if (column <= before)
            return words_fail(words, "columns in ascending order, each once", word, error);
        if (column >= MOST_COLUMNS)
            return FAIL(error, "line %" PRId64 ": column %" PRId64 " is past the limit of %d", words->line, column,
                        MOST_COLUMNS);
        if (!edge_list_add(list, labels->count, column, value, error))
            return false;
    }
    return names_add_bytes(labels, label.text, label.length, error) || FAIL_IN(error, "line %" PRId64, words->line);
}

/* Columns are numbered from 1, unless the file has a column 0. */
static bool deliver_matrix(struct edge_list *list, const struct array_request *request, struct array *out,
                           struct error *error)
{
    int64_t last = 0, rows = out->labels.count;
    for (int64_t e = 0; e < list->count; e++) {
        out->from_zero |= list->edges[e].to == 0;
        last = max64(last, list->edges[e].to);
    }
    for (int64_t e = 0; !out->from_zero && e < list->count; e++)
        list->edges[e].to--;
    int64_t columns = max64(last + out->from_zero, request->role == ARRAY_GRAPH ? rows : 0);
    out->open_width = !request->transpose;
    if (request->transpose)
        names_free(&out->labels);
    struct stored_array stored = {.shape = {2, {rows, columns}}};
    bool ok =
        entries_gather(list, rows, columns, &stored.matrix, error) && stored_deliver(&stored, request, out, error);
    stored_free(&stored);
    return ok;
}

/* Where rows have no labels, a row of zeros would be written as a blank line. */
static bool check_no_gaps(const struct input *in, struct error *error)
{
    int64_t number = 0, blank = 0;
    bool has_begun = false;
    for (const char *line = words_start(in, '#').at; *line; line = text_next_line(text_line_end(line))) {
        const char *start = line + strspn(line, " \t");
        bool is_blank = start == text_line_end(line), is_row = !is_blank && *start != '#';
        number++;
        if (is_row && blank)
            return FAIL(error,
                        "line %" PRId64 " is blank, which in a file without labels may or may not be a row; "
                        "delete it, or write 1:0 for a row of zeros",
                        blank);
        has_begun |= is_row;
        blank = is_blank && has_begun && !blank ? number : blank;
    }
    return true;
}

static bool svmlight_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    struct words words = words_start(in, '#');
    struct edge_list list = {0};
    struct names *labels = request->role == ARRAY_NAMES ? &out->text : &out->labels;
    bool ok = true;
    while (ok && words_next_line(&words))
        ok = read_row(&words, &list, labels, error);
    bool has_labels = labels->text.size > labels->count;
    ok = ok && (has_labels ? array_merge_equal_numbers(labels, error) : check_no_gaps(in, error));
    if (request->role == ARRAY_NAMES)
        out->kind = ARRAY_TEXT;
    else
        ok = ok && deliver_matrix(&list, request, out, error);
    if (!has_labels)
        names_free(&out->labels);
    free(list.edges);
    return ok;
}

const struct array_format svmlight_format = {.recognise = svmlight_recognise, .read = svmlight_read};
