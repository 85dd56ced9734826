#include "experiment/scoring.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>

static void add_answer(struct accuracy_counts *counts, bool is_correct, bool is_unreached)
{
    counts->hidden++;
    counts->correct += is_correct;
    counts->unreached += is_unreached;
}

/* Tally every hidden answer, and list it in `pairs` as truth * width + prediction + 1. */
static void tally_answers(const struct scores *f, const struct labels *y, const struct labels *truth,
                          const int32_t *as_true_class, int64_t *pairs, struct scoring *out)
{
    for (int64_t t = 0; t < f->trials; t++)
        for (int64_t i = 0; i < f->rows; i++) {
            int32_t actual = truth->label[i];
            if (actual == UNKNOWN || (y && labels_trial(y, t)[i] != UNKNOWN))
                continue;
            int32_t predicted = scores_best(f, t, i);
            bool is_correct = predicted != UNKNOWN && as_true_class[predicted] == actual;
            pairs[out->total.hidden] = actual * (f->classes.count + 1) + predicted + 1;
            add_answer(&out->total, is_correct, predicted == UNKNOWN);
            add_answer(&out->per_trial[t], is_correct, predicted == UNKNOWN);
            add_answer(&out->per_class[actual], is_correct, predicted == UNKNOWN);
        }
}

static bool gather_cells(int64_t *pairs, struct scoring *out, struct error *error)
{
    int64_t width = out->predicted_classes->count + 1, capacity = 0;
    qsort(pairs, (size_t)out->total.hidden, sizeof *pairs, compare_int64s);
    for (int64_t k = 0; k < out->total.hidden; k++) {
        if (k == 0 || pairs[k] != pairs[k - 1]) {
            if (!GROW(out->cells, capacity, out->cell_count + 1, error))
                return false;
            out->cells[out->cell_count++] =
                (struct confusion_cell){(int32_t)(pairs[k] / width), (int32_t)(pairs[k] % width - 1), 0};
        }
        out->cells[out->cell_count - 1].count++;
    }
    return true;
}

static bool summarise_trials(struct scoring *out, struct error *error)
{
    double sum = 0, squares = 0;
    for (int64_t t = 0; t < out->trials; t++) {
        if (out->per_trial[t].hidden == 0)
            return FAIL(error, "there is nothing to score: every row that has a truth was given as a label; "
                               "hide some with holdout");
        sum += accuracy_percent(out->per_trial[t]);
    }
    out->mean = sum / (double)out->trials;
    for (int64_t t = 0; t < out->trials; t++)
        squares += pow(accuracy_percent(out->per_trial[t]) - out->mean, 2);
    out->deviation = sqrt(squares / (double)max64(out->trials - 1, 1));
    return true;
}

bool score_predictions(const struct scores *f, const struct labels *y, const struct labels *truth, struct scoring *out,
                       struct error *error)
{
    *out = (struct scoring){.true_classes = &truth->classes, .predicted_classes = &f->classes, .trials = f->trials};
    if (truth->trials != 1)
        return FAIL(error, "truth has %" PRId64 " trials, where one is needed", truth->trials);
    int64_t *pairs = NULL;
    int32_t *as_true_class = classes_match(&f->classes, &truth->classes, error);
    bool ok = as_true_class && (!y || scores_check_labels(f, y, error)) &&
              ALLOCATE(pairs, f->rows * f->trials, error) && ALLOCATE(out->per_trial, f->trials, error) &&
              ALLOCATE(out->per_class, truth->classes.count, error);
    if (ok)
        tally_answers(f, y, truth, as_true_class, pairs, out);
    ok = ok && summarise_trials(out, error) && gather_cells(pairs, out, error);
    free(pairs);
    free(as_true_class);
    if (!ok)
        scoring_free(out);
    return ok;
}

void scoring_free(struct scoring *scoring)
{
    free(scoring->per_trial);
    free(scoring->per_class);
    free(scoring->cells);
    *scoring = (struct scoring){0};
}
