#include "pack/labeller.h"

#include "base/memory.h"
#include "base/report.h"
#include "pack/suspicion.h"
#include "text/text.h"

#include <string.h>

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

bool labeller_set(struct labeller *l, int64_t row, struct cell label, struct error *error)
{
    int64_t place, classes = l->y->classes.count;
    if (labeller_skips(l, label))
        return true;
    if (!name_index_intern(&l->index, &l->y->classes, label.text, label.length, &place, error))
        return false;
    if (place >= MOST_CLASSES)
        return FAIL(error, "there are more classes than the limit of %d", MOST_CLASSES);
    /* Arrays, svmlight and the names of folders bring bytes that nothing has decoded. */
    if (place == classes && !text_is_utf8(names_at(&l->y->classes, place)))
        return FAIL(error, "the label of row %" PRId64 " is not UTF-8 text", row + 1);
    int32_t *known = &l->y->label[row];
    struct row_number number;
    if (*known != UNKNOWN && *known != place)
        return FAIL(error, "the id '%s' has two different labels, '%s' and '%s'",
                    shown(row_id(l->roster->ids, row, &number)).text, shown(names_at(&l->y->classes, *known)).text,
                    cell_shown(label).text);
    *known = (int32_t)place;
    return true;
}

bool labeller_set_list(struct labeller *l, int64_t first, const struct names *list, struct error *error)
{
    for (int64_t i = 0; i < list->count; i++)
        if (!labeller_set(l, first + i, cell_of(names_at(list, i)), error))
            return false;
    return true;
}

/* scikit-learn marks unknown rows with -1. But -1 and 1 is a common pair of classes, and so are -1, 0 and 1. */
static bool minus_one_means_unknown(const struct labels *y, int64_t holders, int64_t known)
{
    bool has_zero = false, has_one = false;
    for (int64_t c = 1; c < y->classes.count; c++) {
        char room[NUMBER_SIZE];
        struct cell name = id_without_point(cell_of(names_at(&y->classes, c)), room);
        if (name.text[0] == '-')
            return false;
        has_zero |= cell_equals(name, "0");
        has_one |= cell_is_among(name, "1|+1|");
    }
    if (has_one && y->classes.count == 2 + has_zero)
        return has_zero && 5 * holders > 2 * known;
    return known == y->rows || 2 * holders > known;
}

static bool warn_of_odd_classes(const struct labels *y, struct error *error)
{
    int64_t *holders;
    if (!ALLOCATE(holders, y->classes.count, error))
        return false;
    int64_t known = labels_count(y, 0, holders);
    for (int64_t c = 0; c < y->classes.count; c++) {
        char room[NUMBER_SIZE];
        struct cell name = id_without_point(cell_of(names_at(&y->classes, c)), room);
        if (cell_is_among(name, "?|NA|NaN|N/A|null|unlabelled|unlabeled|") ||
            (c == 0 && cell_equals(name, "-1") && minus_one_means_unknown(y, holders[c], known)))
            notice("warning: '%s' is taken for a class, of %" PRId64 " row%s; if it means unknown, give "
                   "--unlabelled %s",
                   names_at(&y->classes, c), holders[c], plural(holders[c]),
                   cell_equals(name, "?") ? "'?'" : cell_shown(name).text);
    }
    if (known == y->rows && known >= 20 && 4 * y->classes.count > 3 * known)
        notice("warning: %" PRId64 " rows have %" PRId64
               " different labels, which look more like ids or measurements than classes",
               known, y->classes.count);
    free(holders);
    return true;
}

bool labeller_finish(struct labeller *l, struct error *error)
{
    return labels_tidy(l->y, error) && suspect_twins(&l->y->classes, "classes", error) &&
           warn_of_odd_classes(l->y, error);
}
