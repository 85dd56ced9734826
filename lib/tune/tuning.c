#include "tune/tuning.h"

#include "code/principal.h"

bool tuning_check_vectors(const struct tuning *job, struct error *error)
{
    return job->vectors ||
           FAIL(error, "--kind %s needs columns of numbers, and the rows have none", kind_names[job->options.kind]);
}

bool tuning_is_wide(const struct tuning *job)
{
    return job->profile.columns >= WIDE || (matrix_is_sparse(&job->sample) && job->sample.columns > PRINCIPAL_NARROW);
}
