#include "matrix/scores.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

bool scores_create(struct scores *f, int64_t rows, int64_t trials, const struct names *classes, struct error *error)
{
    *f = (struct scores){.rows = rows, .trials = trials};
    int64_t answers = size_product(rows, trials), scores = size_product(answers, classes->count);
    const char *what = trials > 1 ? "a score for every trial, row and class" : "a score for every row and class";
    const char *advice = trials > 1 ? "use fewer trials" : "label fewer rows or classes at a time";
    if (memory_check(8 * (double)scores, what, advice, error) && ALLOCATE(f->score, scores, error) &&
        ALLOCATE(f->confidence, answers, error) && ALLOCATE(f->reached, answers, error) &&
        names_copy(classes, &f->classes, error))
        return true;
    scores_free(f);
    return false;
}

void scores_free(struct scores *f)
{
    names_free(&f->classes);
    free(f->score);
    free(f->confidence);
    free(f->reached);
    *f = (struct scores){0};
}

int32_t scores_best(const struct scores *f, int64_t trial, int64_t row)
{
    if (!f->reached[trial * f->rows + row] || f->classes.count == 0)
        return UNKNOWN;
    const double *score = scores_row(f, trial, row);
    int32_t best = 0;
    for (int32_t c = 1; c < f->classes.count; c++)
        if (score[c] > score[best])
            best = c;
    return best;
}

bool scores_check_labels(const struct scores *f, const struct labels *y, struct error *error)
{
    return (f->rows == y->rows && f->trials == y->trials && names_equal(&f->classes, &y->classes)) ||
           FAIL(error, "F was not made from this y; run harmonic, lgc or poisson again");
}

bool scores_take_rows(const struct scores *f, const int64_t *rows, int64_t count, struct scores *out,
                      struct error *error)
{
    if (!scores_create(out, count, f->trials, &f->classes, error))
        return false;
    for (int64_t t = 0; t < f->trials; t++)
        for (int64_t i = 0; i < count; i++) {
            memcpy(scores_row(out, t, i), scores_row(f, t, rows[i]), (size_t)f->classes.count * sizeof *f->score);
            out->confidence[t * count + i] = f->confidence[t * f->rows + rows[i]];
            out->reached[t * count + i] = f->reached[t * f->rows + rows[i]];
        }
    return true;
}
