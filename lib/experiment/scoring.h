/* Accuracy on the hidden rows: those that have a truth and were not given. A row left without a label is wrong. */
#ifndef SEEP_EXPERIMENT_SCORING_H
#define SEEP_EXPERIMENT_SCORING_H

#include "matrix/scores.h"

#include <stdio.h>

struct accuracy_counts {
    int64_t hidden, correct, unreached;
};

/* In percent. The F1 and the majority are over the classes that the hidden rows have. */
struct trial_measures {
    double macro_f1;
    double gap;      /* the expected calibration error, over ten bins of confidence */
    double majority; /* the accuracy of always giving the commonest class */
};

/* How often rows of a class of the truth were given a class of F, or UNKNOWN. */
struct confusion_cell {
    int32_t truth, predicted;
    int64_t count;
};

/* Borrows the class names of the truth and of F. */
struct scoring {
    const struct names *true_classes, *predicted_classes;
    int64_t trials;
    struct accuracy_counts total, *per_trial, *per_class;
    int64_t *predicted; /* how often each class of the truth was given to a hidden row */
    struct trial_measures *measures, mean_measures;
    double mean, deviation;       /* over trials, in percent; the deviation divides by trials - 1 */
    struct confusion_cell *cells; /* those that are not zero, over all trials, by truth and then prediction */
    int64_t cell_count;
};

static inline double accuracy_percent(struct accuracy_counts counts)
{
    return 100 * (double)counts.correct / (double)counts.hidden;
}

/* In percent, and 0 for a class that was never predicted. */
double class_precision(const struct scoring *scoring, int64_t class);
double class_f1(const struct scoring *scoring, int64_t class);

/* y may be NULL, for no given rows. Fails if a trial hides no row. O(trials rows classes). */
bool score_predictions(const struct scores *f, const struct labels *y, const struct labels *truth, struct scoring *out,
                       struct error *error);
void scoring_free(struct scoring *scoring);

/* The name of a prediction; empty for UNKNOWN, which no class is called. */
static inline const char *predicted_name(const struct scoring *scoring, int32_t predicted)
{
    return predicted == UNKNOWN ? "" : names_at(scoring->predicted_classes, predicted);
}

/* The outputs of seep-score(1). */
void scoring_print_summary(const struct scoring *scoring, FILE *out);
void scoring_print_trials(const struct scoring *scoring, FILE *out);
void scoring_print_classes(const struct scoring *scoring, FILE *out);
void scoring_print_confusion(const struct scoring *scoring, FILE *out);
void scoring_print_json(const struct scoring *scoring, FILE *out);

#endif
