/* What Octave's `save` writes by default: for each variable, lines of "# KEY: VALUE" and then its values as text. */
#include "array/archive.h"
#include "array/array_formats.h"
#include "array/entries.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/text.h"
#include "text/word_reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LINES_SNIFFED = 20, NOT_GIVEN = -1 };

struct variable {
    char name[256], type[64];
    struct shape shape;
    bool by_column;             /* its values are listed one a line, the first axis varying fastest */
    int64_t entries;            /* of a sparse matrix */
    int64_t texts, fields;      /* of a string, and of a struct */
    struct words values, after; /* each stands on the line before */
};

/* If the next line is "# KEY: ...", move to it and stand before its value. */
static bool take_key(struct words *words, const char *key)
{
    struct words next = *words;
    if (!words_next_line(&next))
        return false;
    struct word mark = words_next(&next);
    if (!(word_is(mark, "#") || word_is(mark, "%")) || !word_is(words_next(&next), key))
        return false;
    *words = next;
    return true;
}

static void copy_value(const struct words *words, char *out, size_t size)
{
    const char *start = words->at + strspn(words->at, " \t"), *end = text_line_end(start);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    snprintf(out, size, "%.*s", (int)min64(end - start, (int64_t)size), start);
}

static bool read_count(struct words *words, int64_t *count, struct error *error)
{
    struct word word = words_next(words);
    return word_to_count(word, count) || words_fail(words, "a count", word, error);
}

static bool read_optional(struct words *words, const char *key, int64_t *count, struct error *error)
{
    return !take_key(words, key) || read_count(words, count, error);
}

static bool read_shape(struct words *words, struct variable *v, struct error *error)
{
    int64_t axes = NOT_GIVEN, length;
    v->shape = (struct shape){2, {1, 1}};
    if (!read_optional(words, "nnz:", &v->entries, error) || !read_optional(words, "rows:", v->shape.length, error) ||
        !read_optional(words, "columns:", v->shape.length + 1, error) || !read_optional(words, "ndims:", &axes, error))
        return false;
    v->by_column = axes != NOT_GIVEN;
    if (v->by_column)
        words_next_line(words);
    for (int64_t a = 0; a < axes; a++) {
        if (!read_count(words, &length, error))
            return false;
        /* Further axes only add to the count, which says how many cells to pass over. */
        int64_t *last = &v->shape.length[min64(a, MOST_AXES - 1)];
        *last = a < MOST_AXES ? length : size_product(*last, length);
        v->shape.axes = (int)min64(a + 1, MOST_AXES);
    }
    if (axes > MOST_AXES && strcmp(v->type, "cell") != 0)
        snprintf(v->type, sizeof v->type, "too many axes");
    return read_optional(words, "elements:", &v->texts, error);
}

/* A text is counted in bytes, and may hold anything. It is added to `out` unless that is NULL. */
static bool read_text(struct words *words, struct names *out, struct error *error)
{
    int64_t length;
    if (!take_key(words, "length:"))
        return FAIL(error, "line %" PRId64 ": cut short or corrupt: a text's length should follow", words->line);
    if (!read_count(words, &length, error))
        return false;
    const char *text = text_next_line(text_line_end(words->at));
    if (length > words->end - text)
        return FAIL(error, "line %" PRId64 ": the text is cut short", words->line);
    words->at = text + length;
    words->line++;
    for (int64_t i = 0; i < length; i++)
        words->line += text[i] == '\n';
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\0'))
        length--;
    return !out || names_add_bytes(out, text, length, error);
}

/* Read the next variable's keys, and find its end. Those within a cell array or a struct follow it as variables. */
static bool read_variable(struct words words, struct variable *v, struct error *error)
{
    *v = (struct variable){.entries = NOT_GIVEN, .texts = NOT_GIVEN};
    bool has_name = take_key(&words, "name:");
    copy_value(&words, v->name, sizeof v->name);
    if (!has_name || !take_key(&words, "type:"))
        return FAIL(error, "line %" PRId64 ": cut short or corrupt: a name and a type should follow", words.line);
    struct words next = words;
    if (word_is(words_next(&next), "global"))
        words = next;
    copy_value(&words, v->type, sizeof v->type);
    if (!read_shape(&words, v, error))
        return false;
    v->values = words;
    for (int64_t i = 0; i < v->texts; i++)
        if (!read_text(&words, NULL, error))
            return false;
    for (v->after = words; !take_key(&words, "name:"); v->after = words)
        if (take_key(&words, "length:") ? !word_to_count(words_next(&words), &v->fields) : !words_next_line(&words))
            break;
    return true;
}

static bool is_range(const struct variable *v)
{
    return strcmp(v->type, "range") == 0 || strcmp(v->type, "double_range") == 0;
}

static bool holds_numbers(const struct variable *v)
{
    const char *last = strrchr(v->type, ' ') ? strrchr(v->type, ' ') + 1 : v->type;
    return !strstr(v->type, "complex") && !strstr(v->type, "permutation") &&
           (is_range(v) || strcmp(last, "matrix") == 0 || strcmp(last, "scalar") == 0 || strcmp(last, "bool") == 0);
}

static bool read_number(struct words *words, double *value, struct error *error)
{
    struct word word = words_next(words);
    if (word.length == 0 && words_next_line(words))
        word = words_next(words);
    if (word_to_real(word, value) || word_is(word, "NA"))
        return true;
    *value = word_is(word, "Inf") ? INFINITY : -INFINITY;
    return word_is(word, "Inf") || word_is(word, "-Inf") || words_fail(words, "a number", word, error);
}

/* The base, the limit and the step, after a line that says so. Returns how many numbers they make, or -1. */
static int64_t read_range(struct words words, double range[3], struct error *error)
{
    if (!take_key(&words, "base,") || !words_next_line(&words)) {
        error_set(error, "line %" PRId64 ": cut short or corrupt: a range should follow", words.line);
        return -1;
    }
    for (int k = 0; k < 3; k++)
        if (!read_number(&words, &range[k], error))
            return -1;
    double steps = (range[1] - range[0]) / range[2] * (1 + 0x1p-50);
    return steps >= 0 ? (int64_t)fmin(steps, MOST_ROWS) + 1 : 0;
}

/* Pass over what v contains. Returns false on damage. */
static bool skip_contents(const struct variable *v, struct words *words, bool *are_texts, struct error *error)
{
    struct variable inner = *v;
    *are_texts = strcmp(v->type, "cell") == 0;
    for (int64_t left = 1;;) {
        int64_t within = strcmp(inner.type, "cell") == 0 ? shape_count(&inner.shape) : inner.fields;
        left += min64(within, words->end - words->at) - 1;
        *words = inner.after;
        if (left <= 0)
            return true;
        if (!read_variable(*words, &inner, error))
            return false;
        *are_texts &= inner.texts == 0 || inner.texts == 1 || shape_count(&inner.shape) == 0;
    }
}

/* Where each member begins. */
struct starts {
    struct words *at;
    int64_t capacity;
};

static bool list_variable(struct archive *archive, struct words *words, struct error *error)
{
    struct starts *starts = archive->reader;
    struct variable v;
    double range[3];
    if (!GROW(starts->at, starts->capacity, archive->count + 1, error) || !read_variable(*words, &v, error))
        return false;
    starts->at[archive->count] = *words;
    struct archive_entry member = {.shape = v.shape, .is_sparse = v.entries >= 0, .place = archive->count};
    if (!skip_contents(&v, words, &member.is_text, error) ||
        (is_range(&v) && (member.shape.length[1] = read_range(v.values, range, error)) < 0))
        return false;
    if (v.texts >= 0)
        member = (struct archive_entry){.shape = {1, {v.texts}}, .is_text = true, .place = member.place};
    else if (!member.is_text && !holds_numbers(&v))
        member.obstacle = "something other than real numbers or texts; save it as a plain matrix";
    if (archive_find(archive, v.name))
        return FAIL(error, "two variables are called %s", v.name);
    return archive_add(archive, v.name, (int64_t)strlen(v.name), member, error);
}

static bool load_texts(struct variable v, struct stored_array *out, struct error *error)
{
    bool is_cell = v.texts < 0, ok = true;
    out->kind = STORED_TEXT;
    for (int64_t i = 0; ok && i < shape_count(&out->shape); i++) {
        ok = !is_cell || read_variable(v.after, &v, error);
        ok = ok && (v.texts > 0 ? read_text(&v.values, &out->text, error) : names_add(&out->text, "", error));
        ok = ok && (text_is_utf8(names_at(&out->text, i)) || FAIL(error, "text %" PRId64 " is not UTF-8", i + 1));
    }
    return ok;
}

/* A diagonal matrix lists only its diagonal. */
static bool load_sparse(struct variable *v, struct stored_array *out, struct error *error)
{
    const int64_t rows = v->shape.length[0], columns = v->shape.length[1];
    struct edge_list list = {0};
    bool ok = (v->shape.axes == 2 || FAIL(error, "a sparse matrix must have two axes")) &&
              entries_check_shape(rows, columns, rows, error);
    for (int64_t e = 0; ok && e < (v->entries < 0 ? min64(rows, columns) : v->entries); e++) {
        int64_t i = e + 1, j = e + 1;
        double value;
        words_next_line(&v->values);
        ok = (v->entries < 0 || (read_count(&v->values, &i, error) && read_count(&v->values, &j, error))) &&
             ((i >= 1 && i <= rows && j >= 1 && j <= columns) ||
              FAIL(error, "line %" PRId64 ": the entry lies outside the matrix", v->values.line)) &&
             read_number(&v->values, &value, error) && edge_list_add(&list, i - 1, j - 1, value, error);
    }
    ok = ok && entries_gather(&list, rows, columns, &out->matrix, error);
    free(list.edges);
    return ok;
}

static bool load_range(const struct variable *v, struct stored_array *out, struct error *error)
{
    double range[3];
    int64_t count = read_range(v->values, range, error);
    if (count < 0 || !input_may_inflate("a range", 0, count * (int64_t)sizeof(double), error) ||
        !matrix_dense(&out->matrix, 1, count, ELEMENT_F64, error))
        return false;
    for (int64_t i = 0; i < count; i++)
        ((double *)out->matrix.values)[i] = range[0] + (double)i * range[2];
    return true;
}

/* 64-bit integers keep every digit, since they may be ids. */
static bool read_integer(struct words *words, bool is_signed, void *out, struct error *error)
{
    struct word word = words_next(words);
    if (word.length == 0 && words_next_line(words))
        word = words_next(words);
    char *end;
    uint64_t bits = is_signed ? (uint64_t)strtoll(word.text, &end, 10) : strtoull(word.text, &end, 10);
    memcpy(out, &bits, sizeof bits);
    return (word.length > 0 && end == word.text + word.length) || words_fail(words, "a whole number", word, error);
}

static bool load_dense(struct variable *v, struct stored_array *out, struct error *error)
{
    const int64_t count = shape_count(&v->shape);
    if (count > v->after.at - v->values.at)
        return FAIL(error, "cut short or corrupt: it has too few values for %s", shape_text(&v->shape).text);
    out->column_major = v->by_column;
    out->kind = strstr(v->type, "uint64") ? STORED_UINT64 : strstr(v->type, "int64") ? STORED_INT64 : STORED_NUMBERS;
    bool ok = matrix_dense(&out->matrix, 1, count, ELEMENT_F64, error);
    double *values = out->matrix.values;
    for (int64_t i = 0; ok && i < count; i++)
        ok = out->kind == STORED_NUMBERS ? read_number(&v->values, &values[i], error)
                                         : read_integer(&v->values, out->kind == STORED_INT64, &values[i], error);
    return ok;
}

static bool check_end(struct words *words, struct error *error)
{
    struct word word = words_next(words);
    if (word.length == 0 && words_next_line(words))
        word = words_next(words);
    return word.length == 0 || *word.text == '#' || *word.text == '%' ||
           words_fail(words, "no more values", word, error);
}

static bool octave_load(const struct archive *archive, const struct archive_entry *member, struct stored_array *out,
                        struct error *error)
{
    struct variable v;
    *out = (struct stored_array){.shape = member->shape};
    if (!read_variable(((const struct starts *)archive->reader)->at[member->place], &v, error))
        return false;
    if (member->is_text)
        return load_texts(v, out, error);
    if (is_range(&v))
        return load_range(&v, out, error);
    return (v.entries >= 0 || strstr(v.type, "diagonal") ? load_sparse : load_dense)(&v, out, error) &&
           check_end(&v.values, error);
}

/* Stand before the first variable, which only remarks precede. */
static bool find_start(const struct input *in, struct words *words)
{
    *words = words_start(in, '\0');
    for (int line = 0; line < LINES_SNIFFED; line++) {
        struct words next = *words;
        if (take_key(&next, "name:"))
            return take_key(&next, "type:");
        if (!words_next_line(words) || (*words->at != '#' && *words->at != '%'))
            return false;
    }
    return false;
}

/* A table may have remarks that give a name and a type, so one more sign is needed. */
static bool octave_recognise(const struct input *in)
{
    struct words words;
    struct variable v = {0};
    if (!find_start(in, &words))
        return false;
    take_key(&words, "name:");
    take_key(&words, "type:");
    copy_value(&words, v.type, sizeof v.type);
    return holds_numbers(&v) || strstr(v.type, "complex ") || take_key(&words, "rows:") || take_key(&words, "ndims:") ||
           take_key(&words, "elements:") || input_starts_with(in, "# Created by Octave", 19);
}

static bool octave_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    struct starts starts = {0};
    struct archive archive = {.reader = &starts, .load = octave_load};
    struct words words;
    bool ok = find_start(in, &words);
    for (struct words next = words; ok && words_next_line(&next); next = words)
        ok = list_variable(&archive, &words, error);
    ok = ok && archive_read(&archive, in->name, request, out, error);
    free(archive.members);
    free(starts.at);
    return ok;
}

const struct array_format octave_format = {.recognise = octave_recognise, .read = octave_read, .has_names = true};
