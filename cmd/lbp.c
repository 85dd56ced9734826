/* lbp - describe the texture of images by local binary patterns (Ojala and others, 2002) */
#include "vision/lbp.h"
#include "shard/descriptor_job.h"

int main(int argc, char **argv)
{
    struct scale_options how = {LBP_SCALES};
    struct descriptor_job job = {.descriptor = &lbp_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "scales", &how.scales, 1, MOST_SCALES, "sizes of the picture, each half of the last"),
        DESCRIPTOR_JOB_OPTIONS(&job),
        OPTION_END,
    };
    shard_open(&job.shard, command_start("lbp", argc, argv, options));
    descriptor_job_start(&job);
    return descriptor_job_finish(&job);
}
