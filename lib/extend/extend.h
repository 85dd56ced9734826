/*
 * Labels for new rows, by a saved run's learners and a vote of its nearest rows. Each answer is independent of the
 * other new rows.
 */
#ifndef SEEP_EXTEND_EXTEND_H
#define SEEP_EXTEND_EXTEND_H

#include "extend/saved_run.h"
#include "search/space.h"

/* The run's own if that is cosine or Euclidean; else whichever better accounts for the edges at a sample of its rows.
 */
bool extend_find_metric(const struct saved_run *run, enum metric *metric, struct error *error);

/*
 * `rows` is as saved_run_adopt left it. `given` holds any labels that the new rows came with, or is NULL; it is
 * renumbered to f's classes, which are the run's and then any others of its own. `novel` is as in novelty.h.
 */
bool extend_labels(const struct saved_run *run, struct bundle *rows, enum metric metric, struct labels *given,
                   struct scores *f, struct matrix *novel, struct error *error);

#endif
