#include "pack/label_file.h"

#include "base/memory.h"
#include "pack/label_pairs.h"
#include "pack/list_file.h"
#include "text/text.h"

/* Places in a table, or -1. Without ids, the rows are in order. */
struct label_columns {
    int64_t id, label;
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

/* The row with this id, or -1. */
static int64_t find_row(const struct labeller *l, struct cell id)
{
    struct error ignored;
    int64_t row;
    return id_matcher_find(l->ids, id, true, &row, &ignored) ? row : -1;
}

static bool row_has(const struct table *t, const char *words)
{
    for (int64_t c = 0; c < t->width; c++)
        if (cell_is_among(t->cells[c], words))
            return true;
    return false;
}

static bool names_id_and_label(const struct table *t)
{
    return row_has(t, "id|") && row_has(t, "label|");
}

/* A row that is wrongly taken for the header loses its label, so the evidence must be plain. */
static bool is_header(const struct labeller *l, const struct table *t)
{
    struct cell first = t->cells[0];
    if (names_id_and_label(t))
        return true;
    return (first.length == 0 || row_has(t, ID_WORDS LABEL_WORDS "Unnamed: 0|")) && !cell_is_number(first) &&
           find_row(l, first) < 0;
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
    at->id = first_found(table_column(t, "id|"), has_index ? 0 : table_column(t, ID_WORDS "Unnamed: 0|"));
    at->label = first_found(table_column(t, "label|"), table_column(t, LABEL_WORDS));
    if (t->least <= 2 && t->width >= 2) {
        at->label = first_found(at->label, at->id != 1);
        at->id = first_found(at->id, at->label == 0);
    }
    if (at->label < 0)
        return FAIL(error, "%s has %" PRId64 " columns, so it needs a header that names `id` and `label`", t->name,
                    t->width);
    return true;
}

/* Does each line but a header start with an id that no other has, and go on? */
static bool starts_with_ids(const struct labeller *l, const char *text)
{
    struct error ignored;
    struct splitter s = {.next = {text, 1}, .separator = ' '};
    int64_t lines = 0, found = 0;
    bool *seen, distinct = ALLOCATE(seen, l->y->rows, &ignored);
    for (; distinct && splitter_next(&s, &ignored); lines++) {
        int64_t row = find_row(l, s.cells[0]);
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
        return label_pairs_read(l, t, at.id, at.label, error);
    return list_read_column(t, at.label, list, error) && add_list(l, name, list, is_last, error);
}

/* Any fault in the file is reported when it is read in earnest. */
static enum label_origin find_origin(const struct source *source)
{
    struct table t = {0};
    struct error ignored;
    bool has_header =
        source->kind == SOURCE_TEXT && table_open(&t, &source->in, HEADER_LATER, NULL, &ignored) &&
        (t.header.count > 0 || (table_next(&t, &ignored) && names_id_and_label(&t) && table_take_header(&t, &ignored)));
    enum label_origin origin = has_header ? label_table_origin(&t) : FROM_USER;
    table_free(&t);
    return origin;
}

bool label_files_open(struct label_files *files, const struct names *paths, const char *encoding, struct error *error)
{
    if (!ALLOCATE(files->sources, paths->count, error))
        return false;
    while (files->count < paths->count) {
        struct source *source = &files->sources[files->count];
        if (!source_read(names_at(paths, files->count++), encoding, source, error))
            return false;
        enum label_origin origin = find_origin(source);
        files->tell_asked |= origin == FROM_SUGGEST || origin == FROM_ANSWER_LOG;
        files->has_foreign |= origin == FROM_USER;
    }
    return true;
}

bool label_files_read(struct label_files *files, struct labeller *l, struct error *error)
{
    bool ok = true;
    for (int64_t i = 0; ok && i < files->count; i++) {
        struct table t = {0};
        struct names list = {0};
        ok = read_source(l, &files->sources[i], &t, &list, i == files->count - 1, error);
        names_free(&list);
        table_free(&t);
    }
    return ok;
}

void label_files_free(struct label_files *files)
{
    for (int64_t i = 0; i < files->count; i++)
        source_free(&files->sources[i]);
    free(files->sources);
    *files = (struct label_files){0};
}
