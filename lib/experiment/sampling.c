#include "experiment/sampling.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "matrix/limits.h"

#include <math.h>

static bool check_sizes(const struct labels *all, const int64_t *size, int64_t per_class, struct error *error)
{
    for (int64_t c = 0; c < all->classes.count; c++)
        if (size[c] > 0 && size[c] < per_class)
            return FAIL(error, "--per-class %" PRId64 " is more than the %" PRId64 " row%s of class '%s'", per_class,
                        size[c], plural(size[c]), names_at(&all->classes, c));
    return true;
}

/* The rows of class 0, then of class 1, and so on; `next` is scratch. */
static void group_by_class(const struct labels *all, const int64_t *size, int64_t *next, int64_t *members)
{
    for (int64_t c = 0, total = 0; c < all->classes.count; total += size[c++])
        next[c] = total;
    for (int64_t i = 0; i < all->rows; i++)
        if (all->label[i] != UNKNOWN)
            members[next[all->label[i]]++] = i;
}

static void draw_trial(const struct sampling *how, int64_t trial, const int64_t *size, int64_t *members,
                       struct labels *drawn)
{
    for (int32_t c = 0; c < drawn->classes.count; members += size[c++]) {
        struct random random = random_substream(how->seed, trial * MOST_CLASSES + c);
        int64_t wanted = how->per_class > 0 ? how->per_class : max64(llround(how->fraction * (double)size[c]), 1);
        int64_t count = min64(wanted, size[c]);
        random_choose(&random, members, size[c], count);
        for (int64_t i = 0; i < count; i++)
            labels_trial(drawn, trial)[members[i]] = c;
    }
}

bool sample_labels(const struct labels *all, const struct sampling *how, struct labels *drawn, struct error *error)
{
    if (all->trials != 1)
        return FAIL(error, "the labels have %" PRId64 " trials, and rows can be drawn only from one", all->trials);
    struct arena arena = {.error = error};
    int64_t *size = ARENA_TAKE(&arena, int64_t, all->classes.count);
    int64_t *next = ARENA_TAKE(&arena, int64_t, all->classes.count);
    int64_t *members = ARENA_TAKE(&arena, int64_t, all->rows);
    bool ok = !arena.failed && (labels_count(all, 0, size) > 0 || FAIL(error, "no row has a label")) &&
              check_sizes(all, size, how->per_class, error) &&
              labels_create(drawn, all->rows, how->trials, &all->classes, error);
    for (int64_t trial = 0; ok && trial < how->trials; trial++) {
        group_by_class(all, size, next, members);
        draw_trial(how, trial, size, members, drawn);
    }
    arena_free(&arena);
    return ok;
}
