/* NIST's Matrix Market: a banner, a line of sizes, then a line for each entry. */
#include "array/matrix_market.h"

#include "array/array_formats.h"
#include "array/entries.h"
#include "array/narrow_values.h"
#include "array/stored.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "text/number.h"
#include "text/word_reader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { PIECE = 1 << 20, BATCH = 1024 };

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
    return entries_check_shape(header->rows, header->columns, header->entries, error);
}

static bool check_promise(const struct words *words, const struct header *header, struct error *error)
{
    if (header->entries > (words->end - words->at) / 2)
        return FAIL(error, "cut short or corrupt: line %" PRId64 " promises %" PRId64 " entries, and only %s follow",
                    words->line, header->entries, size_text((double)(words->end - words->at)).text);
    return true;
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

/* Fortran writes 1.5D+00, and drops the letter before an exponent of three digits. */
static bool fortran_to_real(struct word word, double *value)
{
    char text[4 * NUMBER_SIZE];
    const char *end = number_scan(word.text, value);
    int64_t before = end ? end - word.text : word.length, after = word.length - before;
    if (after < 2 || word.length + 2 > (int64_t)sizeof text)
        return false;
    bool has_letter = *end == 'D' || *end == 'd';
    if (!has_letter && !(after == 4 && (*end == '+' || *end == '-') && memchr(word.text, '.', (size_t)before)))
        return false;
    int length =
        snprintf(text, sizeof text, "%.*se%.*s", (int)before, word.text, (int)after - has_letter, end + has_letter);
    return word_to_real((struct word){text, length}, value);
}

static bool read_value(struct words *words, double *value, struct error *error)
{
    struct word word = words_next(words);
    return word_to_real(word, value) || fortran_to_real(word, value) || words_fail(words, "a number", word, error);
}

static bool read_entry(struct words *words, const struct header *header, int64_t *i, int64_t *j, double *value,
                       struct error *error)
{
    *value = 1;
    return read_index(words, "row", header->rows, i, error) && read_index(words, "column", header->columns, j, error) &&
           (header->is_pattern || read_value(words, value, error)) && read_line_end(words, error);
}

static bool fail_with_surplus(const struct words *words, const struct header *header, struct error *error)
{
    return FAIL(error, "line %" PRId64 ": there are more entries than the %" PRId64 " promised", words->line,
                header->entries);
}

static bool read_sparse(struct words *words, const struct header *header, struct matrix *out, struct error *error)
{
    struct edge_list list = {0};
    bool ok = true;
    for (int64_t e = 0; ok && e < header->entries; e++) {
        int64_t i, j;
        double value;
        ok = find_entry(words, header, e, error) && read_entry(words, header, &i, &j, &value, error) &&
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
    if (!read_banner(&words, &header, error) || !read_sizes(&words, &header, error) ||
        !check_promise(&words, &header, error))
        return false;
    struct stored_array stored = {.shape = {2, {header.rows, header.columns}}};
    bool ok = (header.is_sparse ? read_sparse : read_dense)(&words, &header, &stored.matrix, error);
    if (ok && words_next_line(&words))
        ok = fail_with_surplus(&words, &header, error);
    ok = ok && stored_deliver(&stored, request, out, error);
    stored_free(&stored);
    return ok;
}

const struct array_format matrix_market_format = {.recognise = matrix_market_recognise, .read = matrix_market_read};

/* A file's text, of which `words` covers whole lines. The rest, up to `filled`, begins with a line's end. */
struct pieces {
    gzFile file;
    char *text;
    int64_t filled;
    struct words words;
};

static bool next_piece(struct pieces *p, struct error *error)
{
    int64_t kept = p->text + p->filled - p->words.end;
    memmove(p->text, p->words.end, (size_t)kept);
    int got = gzread(p->file, p->text + kept, (unsigned)(PIECE - kept)), status;
    gzerror(p->file, &status);
    if (status != Z_OK)
        return FAIL(error, "%s", status == Z_ERRNO ? strerror(errno) : "the gzip data is cut short or corrupt");
    p->filled = kept + got;
    p->text[p->filled] = '\0';
    const char *end = p->text + p->filled;
    while (!gzeof(p->file) && end > p->text && *end != '\n' && *end != '\r')
        end--;
    end -= end > p->text && end[-1] == '\r' && *end == '\n';
    p->words.at = p->text;
    p->words.end = end;
    return (end > p->text || gzeof(p->file) || FAIL(error, "a line is past the limit of %d bytes", PIECE)) &&
           input_may_inflate("the text", gzoffset(p->file), gztell(p->file), error);
}

static bool read_opening(struct pieces *p, struct header *header, int64_t rows, int64_t columns, struct error *error)
{
    p->words.end = p->text;
    if (!next_piece(p, error))
        return false;
    p->words = words_start(&(struct input){.bytes = p->text, .size = p->words.end - p->text}, '\0');
    if (!read_banner(&p->words, header, error) || !read_sizes(&p->words, header, error))
        return false;
    if (header->rows != rows || header->columns != columns || min64(rows, columns) == 0)
        return FAIL(error,
                    "it is %" PRId64 " x %" PRId64 ", and the lists beside it name %" PRId64 " rows and %" PRId64
                    " columns",
                    header->rows, header->columns, rows, columns);
    return (header->is_sparse && !header->mirror) || FAIL(error, "it must be a general matrix in coordinate form");
}

/* Fill out's entries in the file's order, and count each row's in out->start[row + 1]. row_of is from malloc. */
static bool read_pieces(struct pieces *p, const struct header *header, struct matrix *out, int32_t **row_of,
                        struct error *error)
{
    struct narrow_values values = narrow_values_start();
    double batch[BATCH];
    int64_t done = 0, rows_capacity = 0, columns_capacity = 0, i, j;
    bool ok = true;
    while (ok) {
        if (!words_next_line(&p->words)) {
            if (gzeof(p->file))
                break;
            ok = next_piece(p, error);
            continue;
        }
        ok = (done < header->entries || fail_with_surplus(&p->words, header, error)) &&
             read_entry(&p->words, header, &i, &j, &batch[done % BATCH], error) &&
             GROW(*row_of, rows_capacity, done + 1, error) && GROW(out->column, columns_capacity, done + 1, error);
        if (!ok)
            break;
        (*row_of)[done] = (int32_t)j;
        out->column[done++] = (int32_t)i;
        out->start[j + 1]++;
        ok = done % BATCH != 0 || narrow_values_add(&values, ELEMENT_F64, batch, BATCH, error);
    }
    ok = ok && (done == header->entries || find_entry(&p->words, header, done, error)) &&
         narrow_values_add(&values, ELEMENT_F64, batch, done % BATCH, error) &&
         GROW(out->column, columns_capacity, 1, error);
    narrow_values_give(&values, out);
    return ok;
}

static bool group_by_row(struct matrix *m, const int32_t *row_of, int64_t entries, struct error *error)
{
    bool is_grouped = true;
    for (int64_t i = 0; i < m->rows; i++)
        m->start[i + 1] += m->start[i];
    for (int64_t e = 1; e < entries; e++)
        is_grouped &= row_of[e - 1] <= row_of[e];
    if (is_grouped)
        return true;
    struct matrix grouped;
    if (!matrix_sparse(&grouped, m->rows, m->columns, entries, m->type, error))
        return false;
    memcpy(grouped.start, m->start, (size_t)(m->rows + 1) * sizeof *m->start);
    for (int64_t e = 0, size = element_size(m->type); e < entries; e++) {
        int64_t to = m->start[row_of[e]]++;
        grouped.column[to] = m->column[e];
        memcpy((char *)grouped.values + to * size, (char *)m->values + e * size, (size_t)size);
    }
    matrix_free(m);
    *m = grouped;
    return true;
}

bool matrix_market_read_columns(const char *path, int64_t rows, int64_t columns, struct matrix *out,
                                struct error *error)
{
    struct pieces pieces = {.file = gzopen(path, "rbe")};
    if (!pieces.file)
        return FAIL(error, "%s: %s", path, strerror(errno));
    struct header header = {0};
    int32_t *row_of = NULL;
    *out = (struct matrix){.rows = columns, .columns = rows};
    bool ok = ALLOCATE(pieces.text, PIECE + 1, error) && read_opening(&pieces, &header, rows, columns, error) &&
              ALLOCATE(out->start, columns + 1, error) && read_pieces(&pieces, &header, out, &row_of, error) &&
              group_by_row(out, row_of, header.entries, error);
    free(row_of);
    free(pieces.text);
    gzclose(pieces.file);
    return (ok && entries_tidy(out, header.entries, error)) || FAIL_IN(error, "%s", path);
}
