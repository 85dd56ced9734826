#include "pack/labeller.h"

#include "base/memory.h"
#include "base/report.h"
#include "classes/false_classes.h"
#include "classes/spelling.h"
#include "pack/suspicion.h"
#include "text/text.h"

#include <string.h>

const char *const asked_names[ASKED_KINDS] = {"picked", "random", "skipped"};

int32_t asked_named(struct cell name)
{
    for (int32_t kind = 0; kind < ASKED_KINDS; kind++)
        if ((int64_t)strlen(asked_names[kind]) == name.length &&
            strncasecmp(name.text, asked_names[kind], (size_t)name.length) == 0)
            return kind;
    return UNKNOWN;
}

bool asked_create(struct labels *asked, int64_t rows, const struct labels *saved, bool clear_skips, struct error *error)
{
    bool ok = labels_create(asked, rows, 1, NULL, error);
    for (int32_t kind = 0; ok && kind < ASKED_KINDS; kind++)
        ok = names_add(&asked->classes, asked_names[kind], error);
    for (int64_t i = 0; ok && saved && i < rows; i++) {
        int32_t kind =
            saved->label[i] == UNKNOWN ? UNKNOWN : asked_named(cell_of(names_at(&saved->classes, saved->label[i])));
        asked->label[i] = clear_skips && kind == ASKED_SKIPPED ? UNKNOWN : kind;
    }
    return ok;
}

bool labeller_start(struct labeller *l, struct error *error)
{
    return labels_create(l->y, l->data->rows, 1, NULL, error) && ALLOCATE(l->is_new, l->data->rows, error) &&
           names_copy(&l->how->classes, &l->declared, error);
}

void labeller_free(struct labeller *l)
{
    name_index_free(&l->index);
    names_free(&l->declared);
    name_index_free(&l->declared_index);
    free(l->is_new);
}

bool labeller_skips(const struct labeller *l, struct cell label)
{
    char room[NUMBER_SIZE];
    for (int64_t i = 0; i < l->how->unlabelled.count; i++) {
        const char *token = names_at(&l->how->unlabelled, i);
        if (cell_equals(label, token) || cell_equals(id_without_point(label, room), token))
            return true;
    }
    return label.length == 0;
}

static bool intern_class(struct labeller *l, int64_t row, struct cell label, int64_t *place, struct error *error)
{
    int64_t classes = l->y->classes.count;
    if (!name_index_intern(&l->index, &l->y->classes, label.text, label.length, place, error))
        return false;
    if (*place >= MOST_CLASSES)
        return FAIL(error, "there are more classes than the limit of %d", MOST_CLASSES);
    /* Arrays, svmlight and the names of folders bring bytes that nothing has decoded. */
    return *place < classes || text_is_utf8(names_at(&l->y->classes, *place)) ||
           FAIL(error, "the label of row %" PRId64 " is not UTF-8 text", row + 1);
}

bool labeller_set_saved(struct labeller *l, const struct labels *saved, struct error *error)
{
    if (saved->trials > 1)
        return FAIL(error,
                    "y has %" PRId64
                    " trials, so labels cannot be added to it, but only replace it, as --replace-labels does",
                    saved->trials);
    for (int64_t i = 0, place; i < saved->rows; i++) {
        struct cell label = cell_of(saved->label[i] == UNKNOWN ? "" : names_at(&saved->classes, saved->label[i]));
        if (labeller_skips(l, label))
            continue;
        if (!intern_class(l, i, label, &place, error))
            return false;
        l->y->label[i] = (int32_t)place;
    }
    return true;
}

bool labeller_set(struct labeller *l, int64_t row, struct cell label, struct error *error)
{
    int64_t place;
    if (labeller_skips(l, label))
        return true;
    if (!intern_class(l, row, label, &place, error))
        return false;
    int32_t *known = &l->y->label[row];
    bool differs = *known != UNKNOWN && *known != place;
    struct row_number number;
    if (differs && !l->asked)
        return FAIL(error, "the id '%s' has two different labels, '%s' and '%s'",
                    shown(row_id(&l->data->ids, row, &number)).text, shown(names_at(&l->y->classes, *known)).text,
                    cell_shown(label).text);
    l->changed += differs;
    *known = (int32_t)place;
    l->is_new[row] = true;
    if (l->asked && l->asked->label[row] == ASKED_SKIPPED)
        l->asked->label[row] = UNKNOWN;
    return true;
}

bool labeller_declare(struct labeller *l, struct cell label, struct error *error)
{
    int64_t place;
    return name_index_intern(&l->declared_index, &l->declared, label.text, label.length, &place, error);
}

bool labeller_set_list(struct labeller *l, int64_t first, const struct names *list, struct error *error)
{
    for (int64_t i = 0; i < list->count; i++)
        if (!labeller_set(l, first + i, cell_of(names_at(list, i)), error))
            return false;
    return true;
}

void labeller_take_back(struct labeller *l, int64_t row)
{
    if (!l->asked || l->y->label[row] == UNKNOWN)
        return;
    l->y->label[row] = l->asked->label[row] = UNKNOWN;
    l->taken_back++;
}

void labeller_mark(struct labeller *l, int64_t row, int32_t asked)
{
    if (l->asked && (asked == UNKNOWN || (asked == ASKED_SKIPPED) == (l->y->label[row] == UNKNOWN)))
        l->asked->label[row] = asked;
}

static bool check_classes(const struct labeller *l, const struct names *earlier, struct error *error)
{
    struct names accepted = {0};
    bool ok = names_copy(&l->declared, &accepted, error);
    for (int64_t c = 0; ok && c < earlier->count; c++)
        ok = names_add(&accepted, names_at(earlier, c), error);
    ok = ok && (!l->asked ||
                (false_classes_refuse(l->y, &accepted, l->x, error) && spellings_report_slips(l->y, &accepted, error)));
    if (ok)
        false_classes_warn(l->y, &accepted);
    names_free(&accepted);
    return ok;
}

bool labeller_finish(struct labeller *l, const struct names *earlier, struct error *error)
{
    const struct spelling_rules rules = {
        .declared = &l->declared, .preferred = earlier, .ignore_case = l->how->ignore_case};
    if (!spellings_merge(l->y, &rules, error) || !check_classes(l, earlier, error))
        return false;
    if (l->changed > 0)
        notice("later answers changed %" PRId64 " label%s", l->changed, plural(l->changed));
    if (l->taken_back > 0)
        notice("empty answers took back %" PRId64 " label%s", l->taken_back, plural(l->taken_back));
    return l->declared.count > 0 || suspect_twins(&l->y->classes, "classes", error);
}
