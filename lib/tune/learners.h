/* Which learners each view gets. The labels weigh them, so one too many costs only time. */
#ifndef SEEP_TUNE_LEARNERS_H
#define SEEP_TUNE_LEARNERS_H

#include "tune/tuning.h"

/* Names, as pool was given them. They outlast the labels, so that a later round needs no tuning. */
#define LEARNERS_RECORD "learners"

/* The widest views of which a covariance matrix, and a dense sample, are quick to make. A wider one has a code. */
enum { MOST_COVARIED_COLUMNS = 1024, MOST_DENSE_COLUMNS = 4096 };

enum learner_group {
    LINEAR_LEARNERS = 1,
    KERNEL_LEARNERS = 2,
    SELF_TRAINING_LEARNERS = 4,
    TREE_LEARNERS = 8,
    FEW_COLUMN_LEARNERS = 16,
    CODE_LEARNERS = LINEAR_LEARNERS | KERNEL_LEARNERS | SELF_TRAINING_LEARNERS,
    TABLE_LEARNERS = CODE_LEARNERS | TREE_LEARNERS | FEW_COLUMN_LEARNERS,
};

/* The groups that can take a view of so many columns. */
unsigned learners_for_width(int64_t columns);

/* Each adds to the plan's learners those that it lacks. `groups` is a set of enum learner_group. */
void add_learners(unsigned groups, const char *view, struct plan *plan);
void add_graph_learners(const char *graph, struct plan *plan);
void add_recorded_learners(const struct names *recorded, struct plan *plan);

/* On the stream's vectors, as far as their width allows. */
void add_column_learners(const struct tuning *job, unsigned groups, struct plan *plan);

void add_pool_stage(const struct tuning *job, struct plan *plan);

#endif
