#include "matrix/labels.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/name_index.h"

#include <string.h>

bool labels_create(struct labels *y, int64_t rows, int64_t trials, const struct names *classes, struct error *error)
{
    *y = (struct labels){.rows = rows, .trials = trials};
    if (!ALLOCATE(y->label, size_product(rows, trials), error) ||
        (classes && !names_copy(classes, &y->classes, error))) {
        labels_free(y);
        return false;
    }
    for (int64_t i = 0; i < rows * trials; i++)
        y->label[i] = UNKNOWN;
    return true;
}

void labels_free(struct labels *y)
{
    names_free(&y->classes);
    free(y->label);
    *y = (struct labels){0};
}

int64_t labels_count(const struct labels *y, int64_t trial, int64_t *per_class)
{
    const int32_t *label = labels_trial(y, trial);
    int64_t known = 0;
    if (per_class)
        memset(per_class, 0, (size_t)y->classes.count * sizeof *per_class);
    for (int64_t i = 0; i < y->rows; i++) {
        known += label[i] != UNKNOWN;
        if (per_class && label[i] != UNKNOWN)
            per_class[label[i]]++;
    }
    return known;
}

static int compare_classes(const void *a, const void *b, void *classes)
{
    return compare_naturally(names_at(classes, *(const int64_t *)a), names_at(classes, *(const int64_t *)b));
}

bool labels_tidy(struct labels *y, struct error *error)
{
    struct arena arena = {.error = error};
    int64_t *order = ARENA_TAKE(&arena, int64_t, y->classes.count);
    int32_t *renumbered = ARENA_TAKE(&arena, int32_t, y->classes.count);
    bool *used = ARENA_TAKE(&arena, bool, y->classes.count);
    if (arena.failed)
        return arena_free(&arena);

    int64_t kept = 0;
    for (int64_t i = 0; i < y->rows * y->trials; i++)
        if (y->label[i] != UNKNOWN && !used[y->label[i]]) {
            used[y->label[i]] = true;
            order[kept++] = y->label[i];
        }
    qsort_r(order, (size_t)kept, sizeof *order, compare_classes, &y->classes);

    struct names sorted;
    bool ok = names_take(&y->classes, order, kept, &sorted, error);
    if (ok) {
        for (int32_t c = 0; c < kept; c++)
            renumbered[order[c]] = c;
        for (int64_t i = 0; i < y->rows * y->trials; i++)
            if (y->label[i] != UNKNOWN)
                y->label[i] = renumbered[y->label[i]];
        names_free(&y->classes);
        y->classes = sorted;
    }
    arena_free(&arena);
    return ok;
}

bool labels_take_rows(const struct labels *y, const int64_t *rows, int64_t count, struct labels *out,
                      struct error *error)
{
    if (!labels_create(out, count, y->trials, &y->classes, error))
        return false;
    for (int64_t t = 0; t < y->trials; t++)
        for (int64_t i = 0; i < count; i++)
            labels_trial(out, t)[i] = labels_trial(y, t)[rows[i]];
    return true;
}

int32_t *classes_match(const struct names *from, const struct names *to, struct error *error)
{
    struct name_index index = {0};
    int32_t *match = NULL;
    if (name_index_update(&index, to, error) && ALLOCATE(match, from->count, error))
        for (int64_t c = 0; c < from->count; c++)
            match[c] = (int32_t)name_index_find(&index, to, names_at(from, c), (int64_t)strlen(names_at(from, c)));
    name_index_free(&index);
    return match;
}
