/* colour-histogram - describe images by their colours (Swain and Ballard, 1991) */
#include "shard/descriptor_job.h"
#include "vision/colour_histogram.h"

int main(int argc, char **argv)
{
    struct colour_options how = colour_defaults();
    struct descriptor_job job = {.descriptor = &colour_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "hues", &how.hues, 2, COLOUR_MOST_HUES, "bins of hue"),
        OPTION_INTEGER(0, "levels", &how.levels, 2, COLOUR_MOST_LEVELS, "bins of saturation, and of value"),
        DESCRIPTOR_JOB_OPTIONS(&job),
        OPTION_END,
    };
    shard_open(&job.shard, command_start("colour-histogram", argc, argv, options));
    descriptor_job_start(&job);
    return descriptor_job_finish(&job);
}
