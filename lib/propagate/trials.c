#include "propagate/trials.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/threads.h"

#include <math.h>
#include <stdatomic.h>

static bool run_side_by_side(trial_job *job, const void *context, int64_t count, struct progress *progress,
                             struct error *error)
{
    _Atomic int64_t first_failed = count;
#pragma omp parallel for schedule(dynamic)
    for (int64_t k = 0; k < count; k++) {
        struct error own;
        if (k < first_failed && !job(context, k, &own)) {
#pragma omp critical
            if (k < first_failed) {
                first_failed = k;
                *error = own;
            }
        }
        progress_add(progress, 1);
    }
    return first_failed == count;
}

bool run_trials(trial_job *job, const void *context, int64_t count, double bytes, struct error *error)
{
    bool side_by_side = count > 1 && (count >= threads_count() || bytes < 1e7) &&
                        bytes * threads_count() < fmin(1e9, (double)memory_limit() / 4);
    struct progress progress;
    progress_start(&progress, "trials", count);
    /* In turn, not in a team of one: OpenMP would start new threads for every parallel loop inside that. */
    bool ok = !side_by_side || run_side_by_side(job, context, count, &progress, error);
    for (int64_t k = 0; ok && !side_by_side && k < count; k++) {
        ok = job(context, k, error);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
    return ok;
}
