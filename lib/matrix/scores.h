/* What a propagator concludes: for each trial and row, a score for each class and a confidence. */
#ifndef SEEP_MATRIX_SCORES_H
#define SEEP_MATRIX_SCORES_H

#include "matrix/labels.h"

/*
 * Everything is finite. A row that no label reached has zero scores and confidence.
 * With many classes a row may hold only its leading scores. The others count as 0, and are never the best.
 */
struct scores {
    int64_t rows, trials;
    struct names classes;
    double *score;      /* trials x rows x the width */
    double *confidence; /* trials x rows, in [0, 1] */
    uint8_t *reached;   /* trials x rows, 0 or 1 */
    int64_t leading;    /* the scores in a row, or 0 if it has them all */
    int32_t *class;     /* of each leading score; they ascend in a row */
};

/* All zero, so every row unreached, with a copy of classes. */
bool scores_create(struct scores *f, int64_t rows, int64_t trials, const struct names *classes, struct error *error);
bool scores_create_leading(struct scores *f, int64_t rows, int64_t trials, const struct names *classes, int64_t leading,
                           struct error *error);
void scores_free(struct scores *f);

/* How many leading scores a row should keep: 0, for all of them, unless that takes much more room. */
int64_t scores_worth_keeping(int64_t answers, int64_t classes);

static inline int64_t scores_width(const struct scores *f)
{
    return f->leading ? f->leading : f->classes.count;
}

/* The scores that a row holds. They are by class only if it holds all, as those from scores_create do. */
static inline double *scores_row(const struct scores *f, int64_t trial, int64_t row)
{
    return f->score + (trial * f->rows + row) * scores_width(f);
}

/* The class of scores_row(f, trial, row)[place]. */
static inline int32_t scores_class(const struct scores *f, int64_t trial, int64_t row, int64_t place)
{
    return f->leading ? f->class[(trial * f->rows + row) * f->leading + place] : (int32_t)place;
}

double scores_at(const struct scores *f, int64_t trial, int64_t row, int64_t class);

/* `all` has a score for each class, and `scratch` as much room. */
void scores_set_row(const struct scores *f, int64_t trial, int64_t row, const double *all, double *scratch);

/* 1 for the class, and 0 for the others. */
void scores_set_certain(const struct scores *f, int64_t trial, int64_t row, int32_t class);

/* Give every row a score for each class. */
bool scores_expand(struct scores *f, struct error *error);

/* The class with the highest score, the first among equals, or UNKNOWN for an unreached row. */
int32_t scores_best(const struct scores *f, int64_t trial, int64_t row);

/* Fails unless f could have come from y: the same rows, trials and classes. */
bool scores_check_labels(const struct scores *f, const struct labels *y, struct error *error);

bool scores_take_rows(const struct scores *f, const int64_t *rows, int64_t count, struct scores *out,
                      struct error *error);

#endif
