/* Opening a table: its separator, its titles and its header. */
#include "table/table.h"

#include "base/numbers.h"
#include "table/number_header.h"
#include "table/sentence_file.h"
#include "text/figure.h"
#include "text/prose.h"
#include "text/text.h"
#include "text/vector_cell.h"

#include <math.h>
#include <string.h>

/* How a row's cells compare with the columns below them. */
struct evidence {
    int64_t numeric_columns;
    int64_t words_over_numbers, numbers_over_numbers;
    int64_t recurring;       /* words that come again below */
    int64_t familiar, exact; /* usual names of columns; and `id`, `label` or one that the user named */
    bool body_repeats;       /* some column of words repeats a value */
};

static bool is_expected(struct cell cell, const struct names *expected)
{
    for (int64_t i = 0; expected && i < expected->count; i++)
        if (strcasecmp(cell.text, names_at(expected, i)) == 0)
            return true;
    return cell_is_among(cell, "id|label|");
}

static bool comes_again(const struct sample *sample, int64_t row, int64_t column)
{
    for (int64_t i = row + 1; i < sample->count; i++)
        if (cell_equals(sample_cell(sample, row, column), sample_cell(sample, i, column).text))
            return true;
    return false;
}

static bool is_numeric_below(const struct sample *sample, int64_t row, int64_t column)
{
    int64_t balance = 0;
    for (int64_t i = row + 1; i < sample->count; i++) {
        double value;
        enum cell_kind kind = cell_read(sample_cell(sample, i, column), &value);
        balance += kind == CELL_WORD ? -1 : kind != CELL_MISSING;
    }
    return balance > 0;
}

/* Money, a percentage, a date or an embedding. */
static bool is_figure(struct cell cell)
{
    return figure_read(cell.text).kind > FIGURE_MEASURE || vector_cell_read(cell.text, NULL, 0) != NOT_A_VECTOR;
}

static bool has_figures_below(const struct sample *sample, int64_t row, int64_t column)
{
    enum { ROWS_JUDGED = 10 };
    int64_t balance = 0;
    for (int64_t i = row + 1; i < min64(sample->count, row + 1 + ROWS_JUDGED); i++)
        if (!figure_is_missing(sample_cell(sample, i, column)))
            balance += is_figure(sample_cell(sample, i, column)) ? 1 : -1;
    return balance > 0;
}

static struct evidence weigh(const struct sample *sample, int64_t row, const struct names *expected)
{
    struct evidence e = {0};
    for (int64_t c = 0; c < sample->width; c++) {
        double value;
        struct cell cell = sample_cell(sample, row, c);
        bool word = cell_read(cell, &value) == CELL_WORD, numeric = is_numeric_below(sample, row, c);
        if (!numeric && has_figures_below(sample, row, c)) {
            numeric = true;
            word &= !is_figure(cell);
            e.numbers_over_numbers += is_figure(cell);
        }
        bool recurs = word && !numeric && comes_again(sample, row, c);
        e.numeric_columns += numeric;
        e.words_over_numbers += numeric && word;
        e.numbers_over_numbers += numeric && !isnan(value);
        e.recurring += recurs;
        e.familiar += word && !recurs && cell_is_among(cell, ID_WORDS LABEL_WORDS TEXT_WORDS);
        e.exact += word && !recurs && is_expected(cell, expected) && (c == 0 || !cell_equals(cell, "ID")); /* Idaho */
        for (int64_t i = row + 1; !numeric && !e.body_repeats && i < min64(sample->count, row + 10); i++)
            e.body_repeats = sample_cell(sample, i, c).length > 0 && comes_again(sample, i, c);
    }
    return e;
}

static enum verdict judge(const struct sample *sample, int64_t row, const struct names *expected)
{
    struct evidence e = weigh(sample, row, expected);
    const struct sample_row *r = &sample->rows[row];
    if (r->numbers == 0 && (e.exact > 0 || e.familiar > 0 || (row + 1 == sample->count && r->words > 0)))
        return IS_HEADER;
    if (e.words_over_numbers > e.numbers_over_numbers && e.words_over_numbers > e.recurring)
        return e.numbers_over_numbers == 0 || e.exact > 0 ? IS_HEADER : MAY_BE_HEADER;
    if (r->numbers > 0 && e.recurring == 0)
        return e.exact > 0 ? MAY_BE_HEADER
                           : number_header_judge(sample, row, e.familiar > 0 || e.words_over_numbers > 0);
    if (e.numeric_columns > 0 || e.recurring > 0)
        return IS_DATA;
    return e.body_repeats ? MAY_BE_HEADER : MAY_BE_DATA;
}

static bool fits(const struct table *t, const struct sample_row *row)
{
    return row->count >= t->least && row->used <= t->width;
}

/* A spreadsheet pads a title with separators to the table's width. */
static bool is_thin(const struct table *t, const struct sample_row *row)
{
    return row->used < t->least && row->words > 0 && (row->used <= 2 || 2 * (row->words + row->numbers) <= t->least);
}

/* Lines of any width are titles if a blank line parts them from a header. Returns how many, or 0. */
static int64_t count_to_gap(const struct sample *sample, const struct names *expected)
{
    enum { MOST_TITLES = 10 };
    const struct sample_row *rows = sample->rows;
    for (int64_t i = 0; i < MOST_TITLES && i + 2 < sample->count; i++) {
        struct cell first = sample_cell(sample, i, 0);
        if (rows[i].words < rows[i].numbers || cell_is_number(first) || is_expected(first, expected) ||
            comes_again(sample, i, 0))
            return 0;
        if (rows[i].end.line < rows[i + 1].start.line && rows[i + 1].count == sample->width && rows[i + 1].used > 1 &&
            judge(sample, i + 1, expected) == IS_HEADER)
            return i + 1;
    }
    return 0;
}

static int64_t count_titles(const struct table *t, const struct sample *sample, const struct names *expected)
{
    const struct sample_row *rows = sample->rows;
    int64_t misfits = count_to_gap(sample, expected);
    while (misfits + 1 < sample->count && !fits(t, &rows[misfits]) &&
           (rows[misfits].words >= rows[misfits].numbers || line_is_marked(rows[misfits].start.at)))
        misfits++;
    int64_t thin = misfits;
    while (thin + 1 < sample->count && is_thin(t, &rows[thin]) && !is_expected(sample_cell(sample, thin, 0), expected))
        thin++;
    if (thin > misfits && judge(sample, thin, expected) == IS_HEADER)
        return thin;
    while (misfits < thin && rows[misfits].used == 1 && t->least > 2 && is_numeric_below(sample, misfits, 0))
        misfits++;
    return misfits;
}

/* R's write.table leaves the column of row names out of the header. */
static bool heads_row_names(const struct sample *sample, int64_t row)
{
    const struct sample_row *r = &sample->rows[row];
    if (r->count != sample->width - 1 || r->used < 2 || r->numbers > 0 || r->end.line != r[1].start.line)
        return false;
    for (int64_t i = row + 1; i < sample->count; i++) {
        double value;
        cell_read(sample_cell(sample, i, 0), &value);
        if (comes_again(sample, i, 0) || value > floor(value))
            return false;
    }
    return true;
}

/* Take the line at `at` for the header if it has a name for each column, after `unnamed` columns that have none. */
static bool name_columns(struct table *t, const char *at, int64_t unnamed, struct error *error)
{
    struct splitter s = {.next = {at, 1}, .separator = t->splitter.separator};
    bool ok = true;
    if (splitter_next(&s, error) && s.row.at == at && s.count + unnamed >= t->least &&
        splitter_used(&s) + unnamed <= t->width)
        for (int64_t c = -unnamed; ok && c < t->width - unnamed; c++) {
            struct cell name = c >= 0 && c < s.count ? cell_unguarded(cell_trimmed(s.cells[c])) : cell_of("");
            ok = names_add_bytes(&t->header, name.text, name.length, error);
        }
    splitter_free(&s);
    return ok;
}

/* The first row is data. Its names may still stand above it: one short, or in a remark as numpy.savetxt leaves them. */
static bool look_above(struct table *t, const struct sample *sample, const char *remark, struct error *error)
{
    if (t->titles == 0)
        return !remark || name_columns(t, remark + strspn(remark, "#% \t"), 0, error);
    const struct sample_row *above = &sample->rows[t->titles - 1];
    if (heads_row_names(sample, t->titles - 1)) {
        t->titles--;
        return name_columns(t, above->start.at, 1, error);
    }
    if (sample->separator != ' ' && above->used > 2 && !line_is_marked(above->start.at))
        return FAIL(error, "%s: line %" PRId64 ": there are %" PRId64 " cells, but the other rows have %" PRId64,
                    t->name, above->start.line, above->count, t->width);
    return true;
}

static bool is_plainly_from_r(const struct table *t, const struct sample *sample)
{
    int64_t above = t->titles - 1;
    return above >= 0 && heads_row_names(sample, above) &&
           (sample->rows[above].start.at[0] == '"' || cell_is_among(sample_cell(sample, above, 0), "id|from|source|"));
}

static bool find_header(struct table *t, const struct sample *sample, enum header header, const struct names *expected,
                        const char *remark, struct error *error)
{
    t->titles = count_titles(t, sample, expected);
    const struct sample_row *first = &sample->rows[t->titles];
    t->body = t->titles > 0 ? first->start : t->body;
    if (header == HEADER_NO || !fits(t, first))
        return true;
    if (header == HEADER_LATER)
        return !is_plainly_from_r(t, sample) || look_above(t, sample, NULL, error);
    enum verdict verdict = judge(sample, t->titles, expected);
    if (verdict != IS_HEADER && !look_above(t, sample, remark, error))
        return false;
    if (t->header.count > 0)
        return true;
    if (header == HEADER_GUESS && verdict == IS_AMBIGUOUS)
        return FAIL(error,
                    "%s: line %" PRId64
                    " counts up from %s, so it may name the columns or be data; give --header yes or --header no",
                    t->name, first->start.line, cell_shown(sample_cell(sample, t->titles, 0)).text);
    t->is_doubtful = header == HEADER_GUESS && (verdict == MAY_BE_HEADER || verdict == MAY_BE_DATA);
    if (header == HEADER_GUESS && verdict < MAY_BE_HEADER)
        return true;
    t->body = first->end;
    return name_columns(t, first->start.at, 0, error);
}

/* Pass the remarks at the top, keeping the last, and the line "sep=;" with which Excel is told the separator. */
static char pass_preamble(struct table *t, const char **remark)
{
    struct splitter s = {.next = t->body};
    char separator = 0;
    while (splitter_begin_row(&s)) {
        const char *line = s.row.at, *end = text_line_end(line);
        if (line_is_remark(line))
            *remark = line;
        else if (end - line == 5 && strncmp(line, "sep=", 4) == 0 && strchr(",;|\t", line[4]))
            separator = line[4];
        else
            break;
        s.next = (struct text_place){text_next_line(end), s.row.line + 1};
    }
    t->body = s.next;
    return separator;
}

static bool open_sentences(struct table *t, enum sentence_file kind, enum header header, struct error *error)
{
    t->splitter = (struct splitter){.next = t->body, .separator = NO_SEPARATOR};
    for (int64_t i = 0; i < t->titles; i++)
        splitter_next(&t->splitter, error);
    t->width = t->least = 1;
    t->is_doubtful = header == HEADER_GUESS && kind == SENTENCES_MAYBE_HEADED;
    if (header == HEADER_NO || (header == HEADER_GUESS && kind == SENTENCES) || !splitter_next(&t->splitter, error))
        return !t->splitter.failed;
    t->body = t->splitter.next;
    return names_add_bytes(&t->header, t->splitter.cells->text, t->splitter.cells->length, error);
}

/* JSON's keys are certainly a header. A sheet is as doubtful as its CSV. */
static enum header converted_header(const struct table *t, const struct sample *sample, const struct names *expected)
{
    if (t->conversion.header != CONVERTED_MAYBE_HEADED)
        return t->conversion.header == CONVERTED_HEADED ? HEADER_YES : HEADER_NO;
    enum sentence_file kind = sample->width == 1 ? sentence_file_judge(t->body.at, sample, expected) : NOT_SENTENCES;
    return kind == NOT_SENTENCES ? HEADER_GUESS : kind == SENTENCES ? HEADER_NO : HEADER_YES;
}

static bool open_delimited(struct table *t, enum header header, const struct names *expected, struct error *error)
{
    const char *remark = NULL;
    struct text_place top = t->body;
    char separator = t->conversion.unit ? ',' : pass_preamble(t, &remark);
    struct sample sample;
    bool ok = sample_take(&sample, t->body, separator, error);
    enum sentence_file kind =
        ok && !separator && header != HEADER_LATER ? sentence_file_judge(t->body.at, &sample, expected) : NOT_SENTENCES;
    if (kind != NOT_SENTENCES) {
        sample_free(&sample);
        t->body = kind == SENTENCES ? top : t->body;
        t->titles = kind == SENTENCES_HEADED && header != HEADER_NO ? sentence_file_titles(t->body.at, expected) : 0;
        return open_sentences(t, kind, header, error);
    }
    if (ok && t->conversion.unit && header == HEADER_GUESS)
        header = converted_header(t, &sample, expected);
    t->splitter.separator = sample.separator;
    t->width = max64(sample.width, sample.cut_short); /* so that reading meets the fault, and reports it */
    t->least = max64(t->width - 1, 1);
    for (int64_t i = 0; i < sample.count; i++)
        if (sample.rows[i].used == t->width)
            t->least = t->width;
    ok = ok && (sample.count == 0 || find_header(t, &sample, header, expected, remark, error));
    sample_free(&sample);
    return ok;
}

static bool open_arff(struct table *t, struct error *error)
{
    t->splitter = (struct splitter){.next = t->body, .separator = ','};
    if (!arff_read_header(&t->arff, &t->splitter, &t->header, error))
        return FAIL_AT(t, error, "%s", error->text);
    t->body = t->splitter.next;
    t->width = t->least = t->header.count;
    return true;
}

/* A last column that the sample found empty may be one of labels, which has a value only now and then. */
static void look_for_last_cell(struct table *t)
{
    struct error met_again_later;
    for (table_rewind(t); t->least < t->width && table_next(t, &met_again_later);)
        if (t->cells[t->width - 1].length > 0)
            t->least = t->width;
    t->splitter.failed = false;
}

bool table_open(struct table *t, const struct input *in, enum header header, const struct names *expected,
                struct error *error)
{
    *t = (struct table){
        .name = in->name, .body = {in->bytes, 1}, .end = in->bytes + in->size, .is_arff = arff_recognise(in->bytes)};
    t->start = in->bytes;
    t->conversion = in->conversion;
    bool ok = t->is_arff ? open_arff(t, error) : open_delimited(t, header, expected, error);
    if (ok)
        look_for_last_cell(t);
    table_rewind(t);
    return ok;
}
