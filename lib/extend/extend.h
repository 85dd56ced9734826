/*
 * Labels for new rows, by a vote of the nearest rows of a saved run. Each answer is independent of the other new rows.
 */
#ifndef SEEP_EXTEND_EXTEND_H
#define SEEP_EXTEND_EXTEND_H

#include "extend/saved_run.h"
#include "search/space.h"

/* The run's own if that is cosine or Euclidean; else whichever better accounts for the edges at a sample of its rows.
 */
bool extend_find_metric(const struct saved_run *run, enum metric *metric, struct error *error);

/*
 * A score is the class's share of the vote. `given` holds any labels that the new rows came with, or is NULL; it is
 * renumbered to f's classes, which are the run's and then any others of its own.
 */
bool extend_labels(const struct saved_run *run, const struct matrix *vectors, enum metric metric, struct labels *given,
                   struct scores *f, struct error *error);

#endif
