/*
 * A large table is cut at line ends and its pieces are read at once. A cut may fall within a quoted cell; the pieces
 * then do not meet, and the table is read again as one piece. So is one with an error, which gives the true line.
 */
#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/threads.h"
#include "text/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { SMALLEST_PIECE = 1 << 20, MOST_PIECES = 64 };

struct piece {
    const char *from, *to;     /* it has the rows that start here */
    const char *first, *after; /* where its first row started, and the row after its last; NULL for none */
    int64_t room, rows;
    double *values;
    struct cell_counts *counts;
    int64_t empty_rows, named_totals;
    const char *totals; /* its last row, if that is named so */
    bool has_weights, failed;
    struct error error;
};

static bool may_be_figure(struct cell word)
{
    for (int64_t i = 0; i < word.length; i++)
        if (isdigit((unsigned char)word.text[i]))
            return true;
    return figure_is_missing(word);
}

static void read_row(const struct table *t, int64_t width, double *row, struct cell_counts *counts)
{
    for (int64_t c = 0; c < width; c++) {
        enum cell_kind kind = cell_read(table_cell(t, c), &row[c]);
        if (kind == CELL_NUMBER)
            continue;
        counts[c].missing += kind == CELL_MISSING;
        counts[c].words += kind == CELL_WORD;
        counts[c].figures += kind == CELL_WORD && may_be_figure(t->cells[c]);
        counts[c].commas += kind == CELL_COMMA_NUMBER;
    }
}

static void read_piece(const struct table *whole, int64_t width, struct piece *p, struct progress *progress)
{
    struct table t = *whole;
    t.splitter = (struct splitter){.next = {p->from, whole->body.line}, .separator = whole->splitter.separator};
    t.arff.pairs = (struct splitter){0};
    p->failed = !ALLOCATE(p->counts, width, &p->error);
    for (const char *counted = p->from; !p->failed && !p->after && table_next(&t, &p->error);) {
        const char *row = t.splitter.row.at;
        p->first = p->first ? p->first : row;
        if (row >= p->to) {
            p->after = row;
        } else {
            read_row(&t, width, p->values + p->rows++ * width, p->counts);
            p->totals = cell_is_among(t.cells[0], TOTAL_WORDS) ? row : NULL;
            p->named_totals += p->totals != NULL;
            p->empty_rows += splitter_used(&t.splitter) == 0;
        }
        if (row - counted > SMALLEST_PIECE) {
            progress_add(progress, row - counted);
            counted = row;
        }
    }
    p->failed |= table_failed(&t);
    splitter_free(&t.splitter);
    p->has_weights = t.arff.has_weights;
    splitter_free(&t.arff.pairs);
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
    for (int64_t c = 0; c < f->width; c++) {
        struct cell_counts *sum = &f->columns[c].cells;
        sum->missing += p->counts[c].missing;
        sum->words += p->counts[c].words;
        sum->figures += p->counts[c].figures;
        sum->commas += p->counts[c].commas;
    }
    f->values.rows += p->rows;
}

/* False if a piece failed or two did not meet. Otherwise their rows lie together, from the first's values on. */
static bool read_pieces(const struct table *t, int64_t width, struct piece *pieces, int count)
{
    struct progress progress;
    progress_start(&progress, "reading", t->end - t->body.at);
#pragma omp parallel for if (count > 1)
    for (int i = 0; i < count; i++)
        read_piece(t, width, &pieces[i], &progress);
    progress_end(&progress);

    double *end = pieces->values;
    for (int i = 0; i < count; end += pieces[i++].rows * width) {
        if (pieces[i].failed || (i > 0 && pieces[i].first != pieces[i - 1].after))
            return false;
        if (end != pieces[i].values)
            memmove(end, pieces[i].values, (size_t)(pieces[i].rows * width) * sizeof *end);
    }
    return true;
}

/* The pieces as one, without their columns' counts. */
static struct piece sum_pieces(const struct piece *pieces, int count)
{
    struct piece all = {.values = pieces->values};
    for (const struct piece *p = pieces; p < pieces + count; p++) {
        all.rows += p->rows;
        all.empty_rows += p->empty_rows;
        all.named_totals += p->named_totals;
        all.has_weights |= p->has_weights;
        all.totals = p->rows > 0 ? p->totals : all.totals;
    }
    return all;
}

/* A last row named "Total" is one if it has the sum of some column, allowing for rounding, or no plain number. */
static bool ends_in_totals(const struct piece *all, int64_t width)
{
    if (!all->totals || all->named_totals > 1 || all->rows < 3 || width < 2)
        return false;
    bool has_numbers = false;
    for (int64_t c = 1; c < width; c++) {
        double sum = 0, total = all->values[(all->rows - 1) * width + c];
        for (int64_t i = 0; i < all->rows - 1; i++)
            sum += isnan(all->values[i * width + c]) ? 0 : all->values[i * width + c];
        if (fabs(sum - total) < 0.005 * fabs(total))
            return true;
        has_numbers |= !isnan(total);
    }
    return !has_numbers;
}

static void tell_rows(const struct table *t, const struct piece *all)
{
    if (t->totals)
        notice("%s: passed over the row of totals below the table", t->name);
    if (all->empty_rows > 0)
        notice("%s: kept %" PRId64 " row%s with every cell missing, so that the later rows keep their numbers", t->name,
               all->empty_rows, plural(all->empty_rows));
    if (all->has_weights)
        notice("%s: the rows' weights are not used", t->name);
}

static bool read_table(struct frame *f, struct table *t, struct piece *pieces, struct error *error)
{
    int64_t smallest = max64(SMALLEST_PIECE, f->width * (int64_t)sizeof(struct cell_counts));
    int count = (int)max64(min64(min64(threads_count(), MOST_PIECES), (t->end - t->body.at) / smallest), 1);
    for (;; count = 1) {
        if (!cut_pieces(f, t, pieces, count, error))
            return FAIL_IN(error, "%s", t->name);
        bool sound = read_pieces(t, f->width, pieces, count);
        struct piece all = sum_pieces(pieces, count);
        bool has_totals = sound && !t->totals && !t->is_arff && ends_in_totals(&all, f->width);
        for (int i = 0; i < count; i++) {
            if (sound && !has_totals)
                join_piece(f, &pieces[i]);
            free(pieces[i].counts);
        }
        if (has_totals) {
            t->totals = all.totals;
            if (t->empty_rows_end)
                table_keep_empty_rows(t);
        } else if (sound) {
            tell_rows(t, &all);
            t->rows = all.rows;
            return all.rows > 0 || FAIL(error, "%s has a header and no rows", t->name);
        } else if (count == 1) {
            return FAIL(error, "%s", pieces->error.text);
        }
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
