/* The format of SVMlight and libsvm: a line a sample, with its label and then COLUMN:VALUE for each entry. */
#include "array/array_formats.h"
#include "array/entries.h"
#include "array/stored.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/word_reader.h"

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

/* The word after the label, or after the query number that ranking data puts there. */
static struct word first_entry(struct words *words)
{
    struct word word = words_next(words);
    return word.length > 4 && memcmp(word.text, "qid:", 4) == 0 ? words_next(words) : word;
}

/* One entry could be a table's time of day, so it counts only after a number. */
static bool svmlight_recognise(const struct input *in)
{
    struct words words = words_start(in, '#');
    for (int line = 0; line < LINES_SNIFFED && words_next_line(&words); line++) {
        struct word label = words_next(&words), entry = first_entry(&words);
        int64_t column;
        double value;
        if (entry.length > 0)
            return word_to_entry(entry, &column, &value) &&
                   (word_to_real(label, &value) || word_to_entry(words_next(&words), &column, &value));
    }
    return false;
}

static bool read_row(struct words *words, struct edge_list *list, struct names *labels, struct error *error)
{
    struct word label = words_next(words), word;
    if (memchr(label.text, ':', (size_t)label.length)) {
        word = label;
        label.length = 0;
    } else {
        word = first_entry(words);
    }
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
    struct stored stored = {.shape = {2, {rows, columns}}};
    bool ok =
        entries_gather(list, rows, columns, &stored.matrix, error) && stored_deliver(&stored, request, out, error);
    stored_free(&stored);
    return ok;
}

static bool svmlight_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    struct words words = words_start(in, '#');
    struct edge_list list = {0};
    struct names *labels = request->role == ARRAY_NAMES ? &out->text : &out->labels;
    bool ok = true;
    while (ok && words_next_line(&words))
        ok = read_row(&words, &list, labels, error);
    if (request->role == ARRAY_NAMES)
        out->kind = ARRAY_TEXT;
    else
        ok = ok && deliver_matrix(&list, request, out, error);
    free(list.edges);
    return ok;
}

const struct array_format svmlight_format = {.recognise = svmlight_recognise, .read = svmlight_read};
