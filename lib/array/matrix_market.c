/* NIST's Matrix Market: a banner, a line of sizes, then a line for each entry. */
#include "array/array_formats.h"
#include "array/entries.h"
#include "array/stored.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "text/word_reader.h"

#include <string.h>

struct header {
    bool is_sparse, is_pattern;
    int mirror; /* what an entry is multiplied by across the diagonal; 0 if the file lists both sides */
    int64_t rows, columns, entries;
};

static bool read_banner(struct words *words, struct header *header, struct error *error)
{
    words_next_line(words);
    struct word mark = words_next(words);
    if (!word_is(mark, "%%MatrixMarket") && !word_is(mark, "%MatrixMarket"))
        return words_fail(words, "\"%%MatrixMarket\"", mark, error);
    words->comment = '%';
    struct word object = words_next(words), layout = words_next(words);
    struct word field = words_next(words), symmetry = words_next(words);
    header->is_sparse = word_is(layout, "coordinate");
    header->is_pattern = header->is_sparse && word_is(field, "pattern");
    header->mirror =
        word_is(symmetry, "symmetric") || word_is(symmetry, "hermitian") ? 1 : -word_is(symmetry, "skew-symmetric");
    if (!word_is(object, "matrix"))
        return words_fail(words, "\"matrix\"", object, error);
    if (!header->is_sparse && !word_is(layout, "array"))
        return words_fail(words, "\"coordinate\" or \"array\"", layout, error);
    if (word_is(field, "complex"))
        return FAIL(error, "the matrix holds complex numbers");
    if (!header->is_pattern && !word_is(field, "real") && !word_is(field, "double") && !word_is(field, "integer") &&
        !word_is(field, "unsigned-integer"))
        return words_fail(words, "\"real\", \"integer\" or \"pattern\"", field, error);
    if (!header->mirror && !word_is(symmetry, "general"))
        return words_fail(words, "\"general\", \"symmetric\" or \"skew-symmetric\"", symmetry, error);
    return true;
}

static bool read_count(struct words *words, const char *what, int64_t *count, struct error *error)
{
    struct word word = words_next(words);
    return word_to_count(word, count) || words_fail(words, what, word, error);
}

static bool read_line_end(struct words *words, struct error *error)
{
    struct word word = words_next(words);
    return word.length == 0 || words_fail(words, "the end of the line", word, error);
}

static bool read_sizes(struct words *words, struct header *header, struct error *error)
{
    if (!words_next_line(words))
        return FAIL(error, "cut short: there is no line of sizes");
    if (!read_count(words, "the number of rows", &header->rows, error) ||
        !read_count(words, "the number of columns", &header->columns, error) ||
        (header->is_sparse && !read_count(words, "the number of entries", &header->entries, error)) ||
        !read_line_end(words, error))
        return false;
    if (header->mirror && header->rows != header->columns)
        return FAIL(error, "line %" PRId64 ": a symmetric matrix must be square", words->line);
    if (!header->is_sparse)
        header->entries = header->mirror ? size_product(header->rows, max64(header->rows + header->mirror, 0)) / 2
                                         : size_product(header->rows, header->columns);
    if (header->entries > (words->end - words->at) / 2)
        return FAIL(error, "cut short or corrupt: line %" PRId64 " promises %" PRId64 " entries, and only %s follow",
                    words->line, header->entries, size_text((double)(words->end - words->at)).text);
    return entries_check_shape(header->rows, header->columns, header->entries, error);
}

static bool find_entry(struct words *words, const struct header *header, int64_t done, struct error *error)
{
    return words_next_line(words) ||
           FAIL(error, "cut short after %" PRId64 " of %" PRId64 " entries", done, header->entries);
}

static bool read_index(struct words *words, const char *axis, int64_t length, int64_t *index, struct error *error)
{
    struct word word = words_next(words);
    if (word_to_count(word, index) && --*index >= 0 && *index < length)
        return true;
    struct error what;
    error_set(&what, "a %s from 1 to %" PRId64, axis, length);
    return words_fail(words, what.text, word, error);
}

static bool read_value(struct words *words, double *value, struct error *error)
{
    struct word word = words_next(words);
    return word_to_real(word, value) || words_fail(words, "a number", word, error);
}

static bool read_sparse(struct words *words, const struct header *header, struct matrix *out, struct error *error)
{
    struct edge_list list = {0};
    bool ok = true;
    for (int64_t e = 0; ok && e < header->entries; e++) {
        int64_t i, j;
        double value = 1;
        ok = find_entry(words, header, e, error) && read_index(words, "row", header->rows, &i, error) &&
             read_index(words, "column", header->columns, &j, error) &&
             (header->is_pattern || read_value(words, &value, error)) && read_line_end(words, error) &&
             edge_list_add(&list, i, j, value, error) &&
             (!header->mirror || i == j || edge_list_add(&list, j, i, header->mirror * value, error));
    }
    ok = ok && entries_gather(&list, header->rows, header->columns, out, error);
    free(list.edges);
    return ok;
}

/* Column by column; of a mirrored matrix only the lower triangle, and of a skew one not the diagonal. */
static bool read_dense(struct words *words, const struct header *header, struct matrix *out, struct error *error)
{
    if (!matrix_dense(out, header->rows, header->columns, ELEMENT_F64, error))
        return false;
    double *values = out->values;
    for (int64_t j = 0, done = 0; done < header->entries; j++)
        for (int64_t i = header->mirror ? j + (header->mirror < 0) : 0; i < header->rows; i++, done++) {
            double *value = &values[i * header->columns + j];
            if (!find_entry(words, header, done, error) || !read_value(words, value, error) ||
                !read_line_end(words, error))
                return false;
            if (header->mirror)
                values[j * header->columns + i] = header->mirror * *value;
        }
    return true;
}

/* Anywhere near the start, or a file with a damaged banner would be read as a table of its entries. */
static bool matrix_market_recognise(const struct input *in)
{
    char start[256] = {0};
    memcpy(start, in->bytes, (size_t)min64(in->size, sizeof start - 1));
    return strcasestr(start, "%MatrixMarket") != NULL;
}

static bool matrix_market_read(struct input *in, const struct array_request *request, struct array *out,
                               struct error *error)
{
    struct words words = words_start(in, '\0'); /* the banner looks like a comment */
    struct header header = {0};
    if (!read_banner(&words, &header, error) || !read_sizes(&words, &header, error))
        return false;
    struct stored stored = {.shape = {2, {header.rows, header.columns}}};
    bool ok = (header.is_sparse ? read_sparse : read_dense)(&words, &header, &stored.matrix, error);
    if (ok && words_next_line(&words))
        ok = FAIL(error, "line %" PRId64 ": there are more entries than the %" PRId64 " promised", words.line,
                  header.entries);
    ok = ok && stored_deliver(&stored, request, out, error);
    stored_free(&stored);
    return ok;
}

const struct array_format matrix_market_format = {.recognise = matrix_market_recognise, .read = matrix_market_read};
