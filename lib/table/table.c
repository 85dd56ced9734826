#include "table/table.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "text/text.h"

#include <string.h>

void table_tell(const struct table *t)
{
    verbose("%s: %" PRId64 " columns, %s header, data from line %" PRId64, t->name, t->least,
            t->header.count > 0 ? "a" : "no", t->body.line);
    if (t->titles > 0)
        notice("%s: passed over %" PRId64 " title line%s above the table", t->name, t->titles, plural(t->titles));
    if (t->is_doubtful && t->header.count > 0)
        notice("%s: the first row is taken for a header; if it is data, give --header no", t->name);
    else if (t->is_doubtful)
        notice("%s: the first row is taken for data; if it is a header, give --header yes", t->name);
}

void table_keep_empty_rows(struct table *t)
{
    const char *end = t->totals ? t->totals : t->end;
    /* A spreadsheet leaves the empty rows at its end unquoted, and pandas writes a lone empty cell as "". */
    while (end > t->body.at &&
           (end[-1] == t->splitter.separator || strchr(t->width > 1 ? " \t\r\n\"" : " \t\r\n", end[-1])))
        end--;
    t->empty_rows_end = end;
}

void table_rewind(struct table *t)
{
    t->splitter.next = t->body;
}

void table_locate(const struct table *t, struct error *error)
{
    error_locate(error, "%s: %s %" PRId64, t->name, table_unit(t), t->splitter.row.line);
}

/* As `cat` leaves where it joined two files. */
static bool repeats_header(const struct table *t)
{
    for (int64_t c = 0; c < t->header.count; c++)
        if (!cell_equals(t->splitter.cells[c], names_at(&t->header, c)))
            return false;
    return t->header.count > 0 && !cell_is_number(t->splitter.cells[t->width - 1]);
}

static bool next_delimited(struct table *t, struct error *error)
{
    struct splitter *s = &t->splitter;
    while (splitter_next(s, error)) {
        int64_t used = splitter_used(s);
        bool fits = s->count >= t->least && used <= t->width;
        bool keeps_empty = fits && t->empty_rows_end && s->row.at < t->empty_rows_end;
        if (t->totals && s->row.at >= t->totals)
            return false;
        if ((used == 0 && !keeps_empty) || (!fits && line_is_marked(s->row.at)))
            continue;
        if (!fits)
            error_set(error, "there %s %" PRId64 " cell%s, but the other rows have %" PRId64,
                      s->count == 1 ? "is" : "are", s->count, plural(s->count), t->width);
        s->failed = !fits || (s->count < t->width && !splitter_add(s, cell_of(""), error));
        if (s->failed || table_is_sentences(t) || !repeats_header(t))
            return !s->failed;
    }
    return false;
}

bool table_next(struct table *t, struct error *error)
{
    if (t->width == 0 || table_failed(t))
        return false;
    bool found = t->is_arff ? arff_next(&t->arff, &t->splitter, error) : next_delimited(t, error);
    if (t->conversion.unit && (found || table_failed(t)))
        t->splitter.row.line = conversion_place(&t->conversion, t->splitter.row.at - t->start);
    if (table_failed(t))
        table_locate(t, error);
    t->cells = t->splitter.cells;
    return found;
}

bool table_take_header(struct table *t, struct error *error)
{
    t->body = t->splitter.next;
    for (int64_t c = 0; c < t->width; c++) {
        struct cell name = cell_unguarded(t->cells[c]);
        if (!names_add_bytes(&t->header, name.text, name.length, error))
            return false;
    }
    return true;
}

int64_t table_column(const struct table *t, const char *words)
{
    for (int64_t c = 0; c < t->header.count; c++)
        if (cell_is_among(cell_trimmed(cell_of(names_at(&t->header, c))), words))
            return c;
    return -1;
}

int64_t table_most_rows(const struct table *t, const char *from, const char *to)
{
    struct splitter s = {.next = {from, 1}, .separator = t->splitter.separator};
    int64_t rows = 0;
    for (; s.next.at < to && splitter_begin_row(&s); rows++)
        s.next.at = text_next_line(text_line_end(s.row.at));
    return t->is_arff ? rows : min64(rows, (to - from) / max64(t->least, 1) + 1);
}

void table_free(struct table *t)
{
    names_free(&t->header);
    splitter_free(&t->splitter);
    arff_free(&t->arff);
    *t = (struct table){0};
}
