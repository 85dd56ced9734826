#include "experiment/scoring.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { CONFIDENCE_BINS = 10 };

/* Of one class in one trial. */
struct class_counts {
    int64_t hidden, predicted, correct;
};

static void add_answer(struct accuracy_counts *counts, bool is_correct, bool is_unreached)
{
    counts->hidden++;
    counts->correct += is_correct;
    counts->unreached += is_unreached;
}

static double f1_percent(struct class_counts counts)
{
    return 200 * (double)counts.correct / (double)(counts.hidden + counts.predicted);
}

double class_precision(const struct scoring *scoring, int64_t class)
{
    return 100 * (double)scoring->per_class[class].correct / (double)max64(scoring->predicted[class], 1);
}

double class_f1(const struct scoring *scoring, int64_t class)
{
    const struct accuracy_counts *counts = &scoring->per_class[class];
    return f1_percent((struct class_counts){counts->hidden, scoring->predicted[class], counts->correct});
}

/* `excess` is each bin's sum of confidence, less its correct rows. */
static struct trial_measures measure_trial(const struct class_counts *counts, int64_t classes, const double *excess,
                                           int64_t hidden)
{
    struct trial_measures measures = {0};
    int64_t present = 0;
    for (int64_t c = 0; c < classes; c++)
        present += counts[c].hidden > 0;
    for (int64_t c = 0; c < classes; c++)
        if (counts[c].hidden > 0) {
            measures.macro_f1 += f1_percent(counts[c]) / (double)present;
            measures.majority = fmax(measures.majority, 100 * (double)counts[c].hidden / (double)hidden);
        }
    for (int bin = 0; hidden > 0 && bin < CONFIDENCE_BINS; bin++)
        measures.gap += 100 * fabs(excess[bin]) / (double)hidden;
    return measures;
}

struct tallying {
    const struct scores *f;
    const struct labels *y, *truth;
    int32_t *as_true_class;
    int64_t *pairs;              /* every hidden answer, as truth * width + prediction + 1 */
    struct class_counts *counts; /* scratch */
};

static void tally_trial(const struct tallying *in, int64_t t, struct scoring *out)
{
    const struct scores *f = in->f;
    double excess[CONFIDENCE_BINS] = {0};
    memset(in->counts, 0, (size_t)in->truth->classes.count * sizeof *in->counts);
    for (int64_t i = 0; i < f->rows; i++) {
        const int32_t actual = in->truth->label[i];
        if (actual == UNKNOWN || (in->y && labels_trial(in->y, t)[i] != UNKNOWN))
            continue;
        const int32_t predicted = scores_best(f, t, i);
        const int32_t taken_for = predicted == UNKNOWN ? UNKNOWN : in->as_true_class[predicted];
        const bool is_correct = taken_for == actual;
        const double confidence = f->confidence[t * f->rows + i];
        in->pairs[out->total.hidden] = actual * (f->classes.count + 1) + predicted + 1;
        add_answer(&out->total, is_correct, predicted == UNKNOWN);
        add_answer(&out->per_trial[t], is_correct, predicted == UNKNOWN);
        add_answer(&out->per_class[actual], is_correct, predicted == UNKNOWN);
        excess[min64((int64_t)(CONFIDENCE_BINS * confidence), CONFIDENCE_BINS - 1)] += confidence - is_correct;
        in->counts[actual].hidden++;
        in->counts[actual].correct += is_correct;
        if (taken_for != UNKNOWN) {
            in->counts[taken_for].predicted++;
            out->predicted[taken_for]++;
        }
    }
    out->measures[t] = measure_trial(in->counts, in->truth->classes.count, excess, out->per_trial[t].hidden);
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
        out->mean_measures.macro_f1 += out->measures[t].macro_f1 / (double)out->trials;
        out->mean_measures.gap += out->measures[t].gap / (double)out->trials;
        out->mean_measures.majority += out->measures[t].majority / (double)out->trials;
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
    const int64_t classes = truth->classes.count;
    struct tallying in = {f, y, truth, .as_true_class = classes_match(&f->classes, &truth->classes, error)};
    bool ok = in.as_true_class && (!y || scores_check_labels(f, y, error)) &&
              ALLOCATE(in.pairs, f->rows * f->trials, error) && ALLOCATE(in.counts, classes, error) &&
              ALLOCATE(out->per_trial, f->trials, error) && ALLOCATE(out->measures, f->trials, error) &&
              ALLOCATE(out->per_class, classes, error) && ALLOCATE(out->predicted, classes, error);
    for (int64_t t = 0; ok && t < f->trials; t++)
        tally_trial(&in, t, out);
    ok = ok && summarise_trials(out, error) && gather_cells(in.pairs, out, error);
    free(in.pairs);
    free(in.counts);
    free(in.as_true_class);
    if (!ok)
        scoring_free(out);
    return ok;
}

void scoring_free(struct scoring *scoring)
{
    free(scoring->per_trial);
    free(scoring->per_class);
    free(scoring->predicted);
    free(scoring->measures);
    free(scoring->cells);
    *scoring = (struct scoring){0};
}
