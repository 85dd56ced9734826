/* Choose the pipeline for a stream, from a sample of its rows and the number of classes. See seep-tune(1). */
#ifndef SEEP_TUNE_TUNE_H
#define SEEP_TUNE_TUNE_H

#include "tune/tuning.h"

/* Fill in an empty plan. It may change the vectors. Past a few thousand rows, it only scans the others. */
bool tune(struct tuning *job, struct plan *plan, struct error *error);

#endif
