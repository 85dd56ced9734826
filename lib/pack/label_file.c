#include "pack/labeller.h"

#include "base/memory.h"
#include "base/report.h"
#include "pack/list_file.h"
#include "text/text.h"

/* Places in a table, or -1. Without ids, the rows are in order. */
struct label_columns {
    int64_t id, label, source;
};

static bool add_list(struct labeller *l, const char *name, const struct names *list, bool is_last, struct error *error)
{
    int64_t total = l->next_row + list->count, rows = l->y->rows;
    if (total > rows || (is_last && total < rows))
        return FAIL(error,
                    "%s: a list needs a label or a blank line for each row, but there are %" PRId64 " for %" PRId64
                    " rows; %s",
                    name, total, rows,
                    total == rows + 1 ? "a header must read `label`, and no blank line may follow the last row"
                                      : "to label only some, use the columns id,label");
    if (!labeller_set_list(l, l->next_row, list, error))
        return FAIL_IN(error, "%s", name);
    l->next_row = total;
    return true;
}

static bool row_has(const struct table *t, const char *words)
{
    for (int64_t c = 0; c < t->width; c++)
        if (cell_is_among(t->cells[c], words))
            return true;
    return false;
}

/* A row that is wrongly taken for the header loses its label, so the evidence must be plain. */
static bool is_header(const struct labeller *l, const struct table *t)
{
    struct cell first = t->cells[0];
    if (row_has(t, "id|") && row_has(t, "label|"))
        return true;
    return (first.length == 0 || row_has(t, ID_WORDS LABEL_WORDS)) && !cell_is_number(first) &&
           roster_find(l->roster, first) < 0;
}

static int64_t first_found(int64_t column, int64_t otherwise)
{
    return column >= 0 ? column : otherwise;
}

static bool find_columns(const struct labeller *l, struct table *t, struct label_columns *at, struct error *error)
{
    if (t->header.count == 0 && table_next(t, error) && is_header(l, t) && !table_take_header(t, error))
        return false;
    if (table_failed(t))
        return false;
    bool has_index = table_has_index(t);
    at->id = first_found(table_column(t, "id|"), has_index ? 0 : table_column(t, ID_WORDS));
    at->label = first_found(table_column(t, "label|"), table_column(t, LABEL_WORDS));
    at->source = table_column(t, "source|");
    if (t->least <= 2 && t->width >= 2) {
        at->label = first_found(at->label, at->id != 1);
        at->id = first_found(at->id, at->label == 0);
    }
    if (at->label < 0)
        return FAIL(error, "%s has %" PRId64 " columns, so it needs a header that names `id` and `label`", t->name,
                    t->width);
    if (has_index && at->id == 0 && l->roster->ids->count == 0 && l->how->first_id < 0)
        notice("warning: %s: the ids are an unnamed index; if pandas wrote it, it counts from 0: give --first-id 0",
               t->name);
    return true;
}

static bool read_pair(struct labeller *l, const struct table *t, struct label_columns at, int64_t *line_of,
                      struct error *error)
{
    int64_t row;
    struct cell label = cell_unguarded(t->cells[at.label]);
    if (at.source >= 0 && cell_is_among(t->cells[at.source], "inferred|") && !l->how->keep_inferred)
        return l->how->only_given ||
               FAIL(error, "this label was inferred, not given; --only-given takes just the rows whose source is not "
                           "`inferred`, and --keep-inferred takes all of them as known");
    if (!roster_require(l->roster, t->cells[at.id], &row, error))
        return t->header.count == 0 && t->splitter.row.at == t->body.at && !cell_is_number(t->cells[at.id]) &&
               FAIL(error, "%s; a header must read id,label", error->text);
    if (labeller_skips(l, label))
        return true;
    if (!labeller_set(l, row, label, error))
        return false;
    if (line_of[row] > 0)
        return FAIL(error, "the id '%s' is repeated from line %" PRId64, cell_shown(t->cells[at.id]).text,
                    line_of[row]);
    line_of[row] = t->splitter.row.line;
    return true;
}

static bool read_pairs(struct labeller *l, struct table *t, struct label_columns at, struct error *error)
{
    int64_t *line_of;
    bool ok = ALLOCATE(line_of, l->y->rows, error);
    for (table_rewind(t); ok && table_next(t, error);)
        ok = read_pair(l, t, at, line_of, error) || FAIL_AT(t, error, "%s", error->text);
    free(line_of);
    ok = ok && !table_failed(t);
    if (ok && l->y->classes.count == 0)
        notice("warning: %s gives no row a label", t->name);
    return ok;
}

/* Does each line but a header start with an id that no other has, and go on? */
static bool starts_with_ids(const struct labeller *l, const char *text)
{
    struct error ignored;
    struct splitter s = {.next = {text, 1}, .separator = ' '};
    int64_t lines = 0, found = 0;
    bool *seen, distinct = ALLOCATE(seen, l->y->rows, &ignored);
    for (; distinct && splitter_next(&s, &ignored); lines++) {
        int64_t row = roster_find(l->roster, s.cells[0]);
        distinct = s.count > 1 && (row < 0 ? lines == 0 : !seen[row]);
        if (row >= 0)
            seen[row] = true;
        found += row >= 0;
    }
    free(seen);
    splitter_free(&s);
    return distinct && found > 0;
}

/* Spaces may stand within labels, so they separate an id only where a list of labels is out of the question. */
static bool has_columns(const struct labeller *l, const struct table *t, const char *text, bool is_last)
{
    if (t->width < 2 || t->splitter.separator != ' ')
        return t->width >= 2 || t->is_arff;
    return starts_with_ids(l, text) || (is_last && 2 * text_count_lines(text) < l->y->rows - l->next_row);
}

static bool read_source(struct labeller *l, struct source *source, struct table *t, struct names *list, bool is_last,
                        struct error *error)
{
    const char *name = source->in.name;
    if (source->kind == SOURCE_TEXT && !table_open(t, &source->in, HEADER_LATER, NULL, error))
        return false;
    if (source->kind != SOURCE_TEXT || !has_columns(l, t, source->in.bytes, is_last))
        return list_read(source, is_last ? l->y->rows - l->next_row : ANY_COUNT, true, list, error) &&
               add_list(l, name, list, is_last, error);

    struct label_columns at;
    table_tell(t);
    if (!find_columns(l, t, &at, error))
        return false;
    if (at.id >= 0)
        return read_pairs(l, t, at, error);
    return list_read_column(t, at.label, list, error) && add_list(l, name, list, is_last, error);
}

bool labeller_read(struct labeller *l, const char *word, bool is_last, struct error *error)
{
    struct source source;
    struct table t = {0};
    struct names list = {0};
    bool ok = source_read(word, l->how->encoding, &source, error) && read_source(l, &source, &t, &list, is_last, error);
    names_free(&list);
    table_free(&t);
    source_free(&source);
    return ok;
}
