/* dxdy - describe images by histograms of Gaussian derivatives (Leibe and Schiele, 2003) */
#include "vision/dxdy.h"
#include "shard/descriptor_job.h"

int main(int argc, char **argv)
{
    struct dxdy_options how = {.bins = 8, .range = 16};
    struct descriptor_job job = {.descriptor = &dxdy_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "bins", &how.bins, 2, DXDY_MOST_BINS, "bins in each of the six histograms"),
        OPTION_REAL(0, "range", &how.range, ABOVE_ZERO, DBL_MAX, "the bins reach this many grey levels either way"),
        DESCRIPTOR_JOB_OPTIONS(&job),
        OPTION_END,
    };
    shard_open(&job.shard, command_start("dxdy", argc, argv, options));
    descriptor_job_start(&job);
    return descriptor_job_finish(&job);
}
