#include "pack/label_pairs.h"

#include "base/memory.h"
#include "base/report.h"
#include "classes/evidence.h"

/* The place of audit's last column. Later ones are the user's own, and may have any name. */
enum { AT_GIVEN = 4 };

/* Fewer labels than this may agree with the next row's truth by chance. */
enum { LEAST_AGAINST_TRUTH = 10 };

struct pairs {
    struct labeller *l;
    struct table *t;
    enum label_origin origin;
    int64_t id, label, source, asked; /* columns, or -1 */
    int64_t lines;
    bool is_intact;     /* no spreadsheet has touched the ids */
    bool has_scores;    /* suggest's, unless it drew at random */
    bool is_index;      /* the ids are headed as pandas heads its index */
    bool has_last_row;  /* so that they cannot count from 0 */
    struct labels said; /* what this file alone says, in the classes of y */
    int64_t *line_of;
};

static bool is_named(const struct table *t, int64_t column, const char *words)
{
    return column < t->header.count && cell_is_among(cell_trimmed(cell_of(names_at(&t->header, column))), words);
}

enum label_origin label_table_origin(const struct table *t)
{
    if (table_column(t, "id|") < 0 || table_column(t, "label|") < 0)
        return FROM_USER;
    int64_t score = table_column(t, "score|"), given = table_column(t, "given|");
    if (table_column(t, "suggested|") >= 0 && score >= 0)
        return given >= 0 && given <= AT_GIVEN ? FROM_AUDIT : FROM_SUGGEST;
    if (table_column(t, "asked|") >= 0)
        return FROM_ANSWER_LOG;
    return table_column(t, "confidence|") >= 0 && table_column(t, "source|") >= 0 ? FROM_PREDICTIONS : FROM_USER;
}

/* What can be known only from the file as a whole. */
static bool survey_rows(struct pairs *p, struct error *error)
{
    int64_t score = table_column(p->t, "score|");
    bool has_intact = false, has_damaged = false;
    p->is_index = (p->id == 0 && table_has_index(p->t)) || is_named(p->t, p->id, "Unnamed: 0|index|");
    for (table_rewind(p->t); table_next(p->t, error); p->lines++) {
        enum id_state state = id_matcher_state(p->l->ids, p->t->cells[p->id]);
        has_intact |= state == ID_INTACT;
        has_damaged |= state == ID_DAMAGED;
        p->has_scores |= score >= 0 && p->t->cells[score].length > 0;
        /* R quotes its row names, which count from 1. */
        p->is_index &= p->id > 0 || p->t->splitter.row.at[0] != '"';
    }
    p->is_intact = (has_intact || p->origin == FROM_ANSWER_LOG) && !has_damaged;
    return !table_failed(p->t);
}

static bool find_row(struct pairs *p, int64_t *row, struct error *error)
{
    const struct table *t = p->t;
    if (!id_matcher_find(p->l->ids, t->cells[p->id], p->is_intact, row, error))
        return t->header.count == 0 && t->splitter.row.at == t->body.at && !cell_is_number(t->cells[p->id]) &&
               !path_has_extension(t->cells[p->id]) && FAIL(error, "%s; a header must read id,label", error->text);
    p->has_last_row |= *row == p->said.rows - 1;
    return true;
}

static bool read_asked(const struct pairs *p, bool is_answered, int32_t *asked, struct error *error)
{
    *asked = UNKNOWN;
    if (p->origin == FROM_SUGGEST)
        *asked = !is_answered ? ASKED_SKIPPED : p->has_scores ? ASKED_PICKED : ASKED_RANDOM;
    if (p->asked < 0 || p->t->cells[p->asked].length == 0)
        return true;
    *asked = asked_named(p->t->cells[p->asked]);
    return *asked != UNKNOWN ||
           FAIL(error,
                "the column `asked` holds '%s', but takes picked, random or skipped; if it means something "
                "else, rename it",
                cell_shown(p->t->cells[p->asked]).text);
}

static bool answer(struct pairs *p, int64_t row, struct cell label, struct error *error)
{
    const struct labels *y = p->l->y;
    /* review has shown each of its classes to the user as one. */
    if (!labeller_set(p->l, row, label, error) ||
        (p->origin == FROM_ANSWER_LOG && !p->l->how->ignore_case && !labeller_declare(p->l, label, error)))
        return false;
    if (p->line_of[row] > 0 && p->origin != FROM_ANSWER_LOG)
        return p->said.label[row] == y->label[row]
                   ? FAIL(error, "the id '%s' is repeated from line %" PRId64, cell_shown(p->t->cells[p->id]).text,
                          p->line_of[row])
                   : FAIL(error, "the id '%s' has two different labels, '%s' and '%s'",
                          cell_shown(p->t->cells[p->id]).text, shown(names_at(&y->classes, p->said.label[row])).text,
                          cell_shown(label).text);
    p->line_of[row] = p->t->splitter.row.line;
    p->said.label[row] = y->label[row];
    return true;
}

/* Not where seep left the label empty; and sheets of all the rows, filled in by several people, add up. */
static bool takes_back(const struct pairs *p, int64_t row, int32_t asked)
{
    if (asked == ASKED_SKIPPED || (p->source >= 0 && cell_is_among(p->t->cells[p->source], "unsure|unreached|")))
        return false;
    bool is_full_sheet = p->origin == FROM_USER && p->lines == p->said.rows;
    return p->origin == FROM_ANSWER_LOG || (p->line_of[row] == 0 && !(is_full_sheet && p->l->is_new[row]));
}

static bool read_pair(struct pairs *p, struct error *error)
{
    struct labeller *l = p->l;
    struct cell label = cell_unguarded(p->t->cells[p->label]);
    if (p->source >= 0 && cell_is_among(p->t->cells[p->source], "inferred|") && !l->how->keep_inferred)
        return l->how->only_given ||
               FAIL(error, "this label was inferred, not given; --only-given takes just the rows whose source is not "
                           "`inferred`, and --keep-inferred takes all of them as known");
    bool is_skipped;
    if (!id_matcher_is_skipped(l->ids, p->t->cells[p->id], &is_skipped, error))
        return false;
    if (is_skipped)
        return true;
    int64_t row;
    int32_t asked;
    bool is_answered = !labeller_skips(l, label);
    if (!find_row(p, &row, error) || !read_asked(p, is_answered, &asked, error) ||
        (is_answered && !answer(p, row, label, error)))
        return false;
    bool undoes = !is_answered && takes_back(p, row, asked);
    if (undoes)
        labeller_take_back(l, row);
    if (asked != UNKNOWN || (undoes && p->origin == FROM_ANSWER_LOG))
        labeller_mark(l, row, asked);
    return true;
}

static bool fits_truth_shifted(const struct pairs *p, bool *fits, struct error *error)
{
    const struct labels *y = &p->said, *truth = &p->l->data->truth;
    int32_t *match = classes_match(&p->l->y->classes, &truth->classes, error);
    int64_t known = 0, as_read = 0, shifted = 0;
    for (int64_t i = 0; match && i + 1 < y->rows; i++)
        if (y->label[i] != UNKNOWN && match[y->label[i]] != UNKNOWN) {
            known++;
            as_read += match[y->label[i]] == truth->label[i];
            shifted += match[y->label[i]] == truth->label[i + 1];
        }
    *fits = known >= LEAST_AGAINST_TRUTH && shifted == known && 2 * as_read < known;
    bool ok = match;
    free(match);
    return ok;
}

/* Ids such as patient_id mean that column of the data, and would pass for row numbers if they are small. */
static bool check_id_name(const struct pairs *p, struct error *error)
{
    const struct dataset *data = p->l->data;
    if (p->origin != FROM_USER || p->id >= p->t->header.count || data->ids.count > 0 || p->l->how->first_id >= 0)
        return true;
    const char *name = names_at(&p->t->header, p->id);
    if (!*name || (names_find(&data->columns, name) < 0 && names_find(&data->other_ids, name) < 0))
        return true;
    struct buffer word = {0};
    buffer_add_shell_word(&word, name);
    error_set(error,
              "%s: its ids are headed '%s', like a column of the data; if they are that column's, pack the data with "
              "--id-column %s, and if they count the rows, give --first-id",
              p->t->name, shown(name).text, shown(buffer_text(&word)).text);
    buffer_free(&word);
    return false;
}

/* Refuse ids that are taken to count from 1, when there is reason to think that they count from 0. */
static bool check_numbering(const struct pairs *p, struct error *error)
{
    const struct labeller *l = p->l;
    if (l->how->first_id >= 0 || p->origin != FROM_USER || p->has_last_row || labels_count(&p->said, 0, NULL) == 0 ||
        !id_lookup_counts_from(l->ids->lookup, 1))
        return true;
    bool is_shifted = false;
    if (l->asked && l->data->truth.label && !fits_truth_shifted(p, &is_shifted, error))
        return false;
    if (!is_shifted && evidence_is_available(l->x) && !evidence_of_shift(l->x, &p->said, &is_shifted, error))
        return false;
    const char *why = is_shifted    ? "the labels fit the data much better one row further on"
                      : p->is_index ? "the ids are an index, which pandas counts from 0"
                      : l->data->index_from_zero && l->data->ids.count == 0
                          ? "the data has an index from 0, but seep numbers rows from 1"
                          : NULL;
    return !why || FAIL(error, "%s: %s; give --first-id 0 if this file counts rows from 0, or --first-id 1 if from 1",
                        p->t->name, why);
}

bool label_pairs_read(struct labeller *l, struct table *t, int64_t id_column, int64_t label_column, struct error *error)
{
    struct pairs p = {.l = l, .t = t, .origin = label_table_origin(t), .id = id_column, .label = label_column};
    bool is_advice = p.origin == FROM_SUGGEST || p.origin == FROM_AUDIT;
    p.source = is_advice ? -1 : table_column(t, "source|");
    p.asked = p.origin == FROM_ANSWER_LOG ? table_column(t, "asked|") : -1;
    bool ok = ALLOCATE(p.line_of, l->y->rows, error) && labels_create(&p.said, l->y->rows, 1, NULL, error) &&
              check_id_name(&p, error) && survey_rows(&p, error);
    int64_t taken_back = l->taken_back;
    for (table_rewind(t); ok && table_next(t, error);)
        ok = read_pair(&p, error) || FAIL_AT(t, error, "%s", error->text);
    ok = ok && !table_failed(t) && check_numbering(&p, error);
    if (ok && labels_count(&p.said, 0, NULL) == 0 && l->taken_back == taken_back)
        notice("warning: %s gives no row a label", t->name);
    free(p.line_of);
    labels_free(&p.said);
    return ok;
}
