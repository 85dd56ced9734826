#include "matrix/scores.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/select.h"

#include <string.h>

/* All scores are kept up to so many, and past that as many as fit, but enough for a row's rivals. */
enum { USUAL_SCORES = 1 << 21, FEWEST_LEADING = 8 };

bool scores_create_leading(struct scores *f, int64_t rows, int64_t trials, const struct names *classes, int64_t leading,
                           struct error *error)
{
    *f = (struct scores){.rows = rows, .trials = trials, .leading = leading};
    int64_t answers = size_product(rows, trials), scores = size_product(answers, leading ? leading : classes->count);
    const char *what = trials > 1 ? "a score for every trial, row and class" : "a score for every row and class";
    const char *advice = trials > 1 ? "use fewer trials" : "label fewer rows or classes at a time";
    if (!memory_check(8 * (double)scores, what, advice, error) || !ALLOCATE(f->score, scores, error) ||
        (leading && !ALLOCATE(f->class, scores, error)) || !ALLOCATE(f->confidence, answers, error) ||
        !ALLOCATE(f->reached, answers, error) || !names_copy(classes, &f->classes, error)) {
        scores_free(f);
        return false;
    }
    for (int64_t i = 0; leading && i < answers; i++)
        for (int32_t k = 0; k < leading; k++)
            f->class[i * leading + k] = k;
    return true;
}

bool scores_create(struct scores *f, int64_t rows, int64_t trials, const struct names *classes, struct error *error)
{
    return scores_create_leading(f, rows, trials, classes, 0, error);
}

void scores_free(struct scores *f)
{
    names_free(&f->classes);
    free(f->score);
    free(f->confidence);
    free(f->reached);
    free(f->class);
    *f = (struct scores){0};
}

int64_t scores_worth_keeping(int64_t answers, int64_t classes)
{
    const int64_t leading = max64(FEWEST_LEADING, USUAL_SCORES / max64(answers, 1));
    return 2 * leading < classes ? leading : 0;
}

double scores_at(const struct scores *f, int64_t trial, int64_t row, int64_t class)
{
    if (!f->leading)
        return scores_row(f, trial, row)[class];
    const int32_t wanted = (int32_t) class, *own = f->class + (trial * f->rows + row) * f->leading;
    const int32_t *found = bsearch(&wanted, own, (size_t)f->leading, sizeof wanted, compare_int32s);
    return found ? f->score[found - f->class] : 0;
}

void scores_set_row(const struct scores *f, int64_t trial, int64_t row, const double *all, double *scratch)
{
    const int64_t classes = f->classes.count;
    double *score = scores_row(f, trial, row);
    memcpy(f->leading ? scratch : score, all, (size_t)classes * sizeof *all);
    if (!f->leading)
        return;
    select_rank(scratch, classes, classes - f->leading);
    const double least = scratch[classes - f->leading];
    int64_t ties = 0, kept = 0;
    for (int64_t k = classes - f->leading; k < classes; k++)
        ties += scratch[k] == least;
    for (int32_t c = 0; c < classes; c++)
        if (all[c] > least || (all[c] == least && ties-- > 0)) {
            f->class[score - f->score + kept] = c;
            score[kept++] = all[c];
        }
}

void scores_set_certain(const struct scores *f, int64_t trial, int64_t row, int32_t class)
{
    double *score = scores_row(f, trial, row);
    for (int32_t k = 0; k < scores_width(f); k++) {
        if (f->leading)
            f->class[score - f->score + k] = k + 1 == f->leading && class > k ? class : k;
        score[k] = scores_class(f, trial, row, k) == class;
    }
}

bool scores_expand(struct scores *f, struct error *error)
{
    struct scores all;
    if (!f->leading)
        return true;
    if (!scores_create(&all, f->rows, f->trials, &f->classes, error))
        return false;
    for (int64_t e = 0; e < f->trials * f->rows * f->leading; e++)
        all.score[e / f->leading * f->classes.count + f->class[e]] = f->score[e];
    memcpy(all.confidence, f->confidence, (size_t)(f->trials * f->rows) * sizeof *f->confidence);
    memcpy(all.reached, f->reached, (size_t)(f->trials * f->rows));
    scores_free(f);
    *f = all;
    return true;
}

int32_t scores_best(const struct scores *f, int64_t trial, int64_t row)
{
    if (!f->reached[trial * f->rows + row] || f->classes.count == 0)
        return UNKNOWN;
    const double *score = scores_row(f, trial, row);
    int64_t best = 0;
    for (int64_t k = 1; k < scores_width(f); k++)
        if (score[k] > score[best])
            best = k;
    return scores_class(f, trial, row, best);
}

bool scores_check_labels(const struct scores *f, const struct labels *y, struct error *error)
{
    return (f->rows == y->rows && f->trials == y->trials && names_equal(&f->classes, &y->classes)) ||
           FAIL(error, "F was not made from this y; run harmonic, lgc or poisson again");
}

bool scores_take_rows(const struct scores *f, const int64_t *rows, int64_t count, struct scores *out,
                      struct error *error)
{
    if (!scores_create_leading(out, count, f->trials, &f->classes, f->leading, error))
        return false;
    for (int64_t t = 0; t < f->trials; t++)
        for (int64_t i = 0; i < count; i++) {
            memcpy(scores_row(out, t, i), scores_row(f, t, rows[i]), (size_t)scores_width(f) * sizeof *f->score);
            for (int64_t k = 0; k < f->leading; k++)
                out->class[(t * count + i) * f->leading + k] = scores_class(f, t, rows[i], k);
            out->confidence[t * count + i] = f->confidence[t * f->rows + rows[i]];
            out->reached[t * count + i] = f->reached[t * f->rows + rows[i]];
        }
    return true;
}
