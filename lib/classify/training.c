#include "classify/training.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <string.h>

enum {
    /* Unlabelled rows for self-training: enough to place each class's mean, and few enough to be quick. */
    ROWS_A_CLASS = 50,
    FEWEST_UNLABELLED = 3000,
    MOST_UNLABELLED = 10000,
    /* With hundreds of classes there are fewer, since every learner keeps their scores by every model. */
    MOST_UNLABELLED_SCORES = 1 << 23,
};

/* `place` has an entry for each of y's classes, and gets its number here plus 1. */
static void number_classes(const int32_t *label, int64_t rows, int32_t *place, struct training *t)
{
    for (int64_t i = 0; i < rows; i++) {
        if (label[i] == UNKNOWN)
            continue;
        if (!place[label[i]]) {
            t->stream_class[t->classes] = label[i];
            place[label[i]] = (int32_t)++t->classes;
        }
        t->class_start[place[label[i]]]++;
    }
    for (int64_t k = 0; k < t->classes; k++)
        t->class_start[k + 1] += t->class_start[k];
}

/* `next` is scratch for each class, and `chosen` lists the unlabelled rows to take by their rank among those. */
static void list_rows(const int32_t *label, int64_t rows, const int32_t *place, int64_t *next, struct training *t)
{
    int64_t *chosen = t->row + t->known, passed = 0;
    memcpy(next, t->class_start, (size_t)t->classes * sizeof *next);
    for (int64_t i = 0; i < rows; i++)
        if (label[i] != UNKNOWN) {
            const int64_t at = next[place[label[i]] - 1]++;
            t->row[at] = i;
            t->label[at] = place[label[i]] - 1;
        } else if (chosen < t->row + t->rows && *chosen == passed++) {
            *chosen++ = i;
        }
}

static int64_t count_models(const struct training *t)
{
    int64_t folds = 0;
    for (int64_t k = 0; k < t->classes; k++)
        folds = max64(folds, min64(training_count(t, k), MOST_FOLDS));
    return folds > 1 && t->classes > 1 ? 1 + folds : 1;
}

static int64_t count_unlabelled(const struct training *t)
{
    const int64_t wanted = min64(MOST_UNLABELLED, max64(FEWEST_UNLABELLED, ROWS_A_CLASS * t->classes));
    return min64(wanted, ceil_div(MOST_UNLABELLED_SCORES, training_width(t)));
}

static void deal_folds(struct training *t)
{
    int64_t dealt = 0;
    for (int64_t i = 0; t->models > 1 && i < t->known; i++)
        if (training_count(t, t->label[i]) > 1)
            t->fold[i] = (int32_t)(1 + dealt++ % (t->models - 1));
}

bool training_create(const struct labels *y, int64_t trial, int64_t seed, struct training *t, struct error *error)
{
    *t = (struct training){.known = labels_count(y, trial, NULL), .seed = seed};
    if (t->known == 0)
        return FAIL(error, "no row has a label; give some with pack --labels, or reveal some with holdout");
    int32_t *place = NULL;
    int64_t *next = NULL;
    bool ok = ALLOCATE(place, y->classes.count, error) && ALLOCATE(next, y->classes.count, error) &&
              ALLOCATE(t->class_start, y->classes.count + 1, error) &&
              ALLOCATE(t->stream_class, y->classes.count, error) && ALLOCATE(t->label, t->known, error) &&
              ALLOCATE(t->fold, t->known, error) && ALLOCATE(t->row, t->known + MOST_UNLABELLED, error);
    if (ok) {
        number_classes(labels_trial(y, trial), y->rows, place, t);
        t->models = count_models(t);
        struct random random = random_substream(seed, 0);
        t->rows = min64(y->rows, t->known + count_unlabelled(t));
        random_sample(&random, y->rows - t->known, t->rows - t->known, t->row + t->known);
        list_rows(labels_trial(y, trial), y->rows, place, next, t);
        deal_folds(t);
    }
    free(place);
    free(next);
    return ok;
}

void training_free(struct training *t)
{
    free(t->row);
    free(t->label);
    free(t->fold);
    free(t->class_start);
    free(t->stream_class);
    *t = (struct training){0};
}

double training_untested_share(const struct training *t)
{
    int64_t untested = 0;
    for (int64_t k = 0; k < t->classes; k++)
        untested += training_count(t, k) == 1;
    return (double)untested / (double)t->classes;
}

void training_counts(const struct training *t, int64_t model, double *counts)
{
    memset(counts, 0, (size_t)t->classes * sizeof *counts);
    for (int64_t i = 0; i < t->known; i++)
        counts[t->label[i]] += training_uses(t, model, i);
}
