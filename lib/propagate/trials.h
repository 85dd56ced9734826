/* Run independent jobs, such as the trials of an experiment, on all threads. */
#ifndef SEEP_PROPAGATE_TRIALS_H
#define SEEP_PROPAGATE_TRIALS_H

#include "base/error.h"

/*
 * Do `count` jobs, each of which holds about `bytes`: side by side if they are small, else in turn on all threads.
 * The failure reported is that of the first job to fail in order.
 */
typedef bool trial_job(const void *context, int64_t job, struct error *error);
bool run_trials(trial_job *job, const void *context, int64_t count, double bytes, struct error *error);

#endif
