#include "advise/advice.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <string.h>

int advice_best_first(const void *left, const void *right)
{
    const struct advice_row *a = left, *b = right;
    return a->score != b->score ? compare_doubles(&b->score, &a->score) : (a->row > b->row) - (a->row < b->row);
}

bool check_one_trial(const struct labels *y, struct error *error)
{
    return !y || y->trials == 1 ||
           FAIL(error, "y has %" PRId64 " trials, and this needs one set of labels; use `holdout --trials 1`",
                y->trials);
}

bool row_is_skipped(const struct labels *asked, int64_t row)
{
    return asked && asked->label[row] != UNKNOWN &&
           strcmp(names_at(&asked->classes, asked->label[row]), "skipped") == 0;
}

bool advice_draw(int64_t rows, const struct labels *y, const struct labels *asked, const struct scores *f,
                 int64_t count, int64_t seed, struct advice *out, struct error *error)
{
    int64_t *open = NULL, left = 0;
    const bool ok = check_one_trial(y, error) && (!f || scores_check_labels(f, y, error)) &&
                    ALLOCATE(open, rows, error) && ALLOCATE(out->at, count, error);
    for (int64_t i = 0; ok && i < rows; i++)
        if ((!y || y->label[i] == UNKNOWN) && !row_is_skipped(asked, i))
            open[left++] = i;
    /* A substream for each size, so that a later round's draws do not fall beside an earlier one's. */
    struct random random = random_substream(seed, left);
    out->count = min64(count, left);
    random_choose(&random, open, left, out->count);
    for (int64_t k = 0; k < out->count; k++)
        out->at[k] = (struct advice_row){open[k], UNKNOWN, f ? scores_best(f, 0, open[k]) : UNKNOWN, 0};
    free(open);
    return ok;
}
