/* patch-covariance - describe images by the covariance of their patches (Carreira and others, 2012) */
#include "shard/descriptor_job.h"
#include "vision/patch_covariance.h"

int main(int argc, char **argv)
{
    struct scale_options how = {COVARIANCE_SCALES};
    struct descriptor_job job = {.descriptor = &covariance_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "scales", &how.scales, 1, MOST_SCALES, "sizes of the picture, each half of the last"),
        DESCRIPTOR_JOB_OPTIONS(&job),
        OPTION_END,
    };
    shard_open(&job.shard, command_start("patch-covariance", argc, argv, options));
    descriptor_job_start(&job);
    return descriptor_job_finish(&job);
}
