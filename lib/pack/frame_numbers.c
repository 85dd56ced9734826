/*
 * A large table is cut at line ends and its pieces are read at once. A cut may fall within a quoted cell; the pieces
 * then do not meet, and the table is read again as one piece. So is one with an error, which gives the true line.
 */
#include "pack/frame.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/threads.h"
#include "text/text.h"

#include <ctype.h>
#include <string.h>

enum { SMALLEST_PIECE = 1 << 20, MOST_PIECES = 64 };

struct piece {
    const char *from, *to;     /* it has the rows that start here */
    const char *first, *after; /* where its first row started, and the row after its last; NULL for none */
    int64_t room, rows;
    double *values;
    struct tally *tallies;
    bool ends_in_totals, failed;
    struct error error;
};

static bool is_figure(struct cell word)
{
    bool has_digit = false;
    for (int64_t i = 0; i < word.length; i++) {
        if (isalpha((unsigned char)word.text[i]))
            return false;
        has_digit |= isdigit((unsigned char)word.text[i]) != 0;
    }
    return has_digit;
}

static void read_row(const struct table *t, int64_t width, double *row, struct tally *tallies)
{
    for (int64_t c = 0; c < width; c++) {
        enum cell_kind kind = cell_read(table_cell(t, c), &row[c]);
        if (kind == CELL_NUMBER)
            continue;
        tallies[c].missing += kind == CELL_MISSING;
        tallies[c].words += kind == CELL_WORD;
        tallies[c].figures += kind == CELL_WORD && is_figure(t->cells[c]);
        tallies[c].commas += kind == CELL_COMMA_NUMBER;
    }
}

static void read_piece(const struct table *whole, int64_t width, struct piece *p, struct progress *progress)
{
    struct table t = *whole;
    t.splitter = (struct splitter){.next = {p->from, whole->body.line}, .separator = whole->splitter.separator};
    t.arff_pairs = (struct splitter){0};
    p->failed = !ALLOCATE(p->tallies, width, &p->error);
    for (const char *counted = p->from; !p->failed && !p->after && table_next(&t, &p->error);) {
        const char *row = t.splitter.row.at;
        p->first = p->first ? p->first : row;
        if (row >= p->to) {
            p->after = row;
        } else {
            read_row(&t, width, p->values + p->rows++ * width, p->tallies);
            p->ends_in_totals = cell_is_among(t.cells[0], "total|totals|sum|");
        }
        if (row - counted > SMALLEST_PIECE) {
            progress_add(progress, row - counted);
            counted = row;
        }
    }
    p->failed |= table_failed(&t);
    splitter_free(&t.splitter);
    splitter_free(&t.arff_pairs);
}

/* Make room for the pieces after the rows that the frame has. */
static bool cut_pieces(struct frame *f, const struct table *t, struct piece *pieces, int count, struct error *error)
{
    for (int i = 0; i < count; i++) {
        const char *near_end = t->body.at + (t->end - t->body.at) / count * (i + 1);
        pieces[i] = (struct piece){.from = i > 0 ? pieces[i - 1].to : t->body.at,
                                   .to = i + 1 < count ? text_next_line(text_line_end(near_end)) : t->end};
    }
    int64_t rows = f->values.rows;
#pragma omp parallel for reduction(+ : rows) if (count > 1)
    for (int i = 0; i < count; i++)
        rows += pieces[i].room = table_most_rows(t, pieces[i].from, pieces[i].to);
    if (rows > MOST_ROWS)
        return FAIL(error, "there are more rows than the limit of %d", MOST_ROWS);
    if (!memory_check(8.0 * (double)rows * (double)f->width, "the table", "a sparse format or .npy is smaller",
                      error) ||
        !grow(&f->values.values, &f->capacity, max64(rows * f->width, 1), sizeof(double), error))
        return false;
    double *values = (double *)f->values.values + f->values.rows * f->width;
    for (int i = 0; i < count; values += pieces[i++].room * f->width)
        pieces[i].values = values;
    return true;
}

static void join_piece(struct frame *f, const struct piece *p)
{
    double *end = (double *)f->values.values + f->values.rows * f->width;
    if (end != p->values)
        memmove(end, p->values, (size_t)(p->rows * f->width) * sizeof *end);
    f->values.rows += p->rows;
    for (int64_t c = 0; c < f->width; c++) {
        struct tally *sum = &f->columns[c].cells;
        sum->missing += p->tallies[c].missing;
        sum->words += p->tallies[c].words;
        sum->figures += p->tallies[c].figures;
        sum->commas += p->tallies[c].commas;
    }
}

/* False if a piece failed or two did not meet; the frame is then as it was. */
static bool read_pieces(struct frame *f, const struct table *t, struct piece *pieces, int count)
{
    struct progress progress;
    progress_start(&progress, "reading", t->end - t->body.at);
#pragma omp parallel for if (count > 1)
    for (int i = 0; i < count; i++)
        read_piece(t, f->width, &pieces[i], &progress);
    progress_end(&progress);

    bool sound = true, ends_in_totals = false;
    for (int i = 0; i < count; i++)
        sound &= !pieces[i].failed && (i == 0 || pieces[i].first == pieces[i - 1].after);
    for (int i = 0; i < count; i++) {
        if (sound)
            join_piece(f, &pieces[i]);
        ends_in_totals = pieces[i].rows > 0 ? pieces[i].ends_in_totals : ends_in_totals;
        free(pieces[i].tallies);
    }
    if (sound && ends_in_totals)
        notice("warning: %s: the last row looks like totals, and is read as data", t->name);
    return sound;
}

static bool read_table(struct frame *f, const struct table *t, struct piece *pieces, struct error *error)
{
    int64_t before = f->values.rows, smallest = max64(SMALLEST_PIECE, f->width * (int64_t)sizeof(struct tally));
    int64_t count = min64(min64(threads_count(), MOST_PIECES), (t->end - t->body.at) / smallest);
    for (count = max64(count, 1);; count = 1) {
        if (!cut_pieces(f, t, pieces, (int)count, error))
            return FAIL_IN(error, "%s", t->name);
        if (read_pieces(f, t, pieces, (int)count))
            return f->values.rows > before || FAIL(error, "%s has a header and no rows", t->name);
        if (count == 1)
            return FAIL(error, "%s", pieces->error.text);
    }
}

bool frame_read_numbers(struct frame *f, struct table *tables, int64_t count, struct error *error)
{
    struct piece *pieces;
    bool ok = ALLOCATE(pieces, MOST_PIECES, error);
    f->values = (struct matrix){.columns = f->width, .type = ELEMENT_F64};
    for (int64_t i = 0; ok && i < count; i++)
        ok = read_table(f, &tables[i], pieces, error);
    free(pieces);
    return ok;
}
