/* The sample on which tune decides, freed of what should decide nothing: copies, outliers and a common scale. */
#ifndef SEEP_TUNE_SAMPLE_H
#define SEEP_TUNE_SAMPLE_H

#include "code/scaling.h"
#include "tune/tuning.h"

/*
 * Fill in the job's sample and what is measured on it, and count only distinct rows if it may drop copies. The vectors
 * are changed in place as `cleaning` then says, which is also what the pipeline must do first. O(entries).
 */
bool take_sample(struct tuning *job, struct scaling *cleaning, struct error *error);

#endif
