/* dense-sift - describe a grid of patches in each image (Lazebnik, Schmid and Ponce, 2006) */
#include "shard/descriptor_job.h"
#include "vision/sift.h"

int main(int argc, char **argv)
{
    struct sift_options how = {.patch = 16, .step = 8};
    struct descriptor_job job = {.descriptor = &sift_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "patch", &how.patch, SIFT_CELLS, MOST_IMAGE_SIDE,
                       "side of a patch in pixels, a multiple of 4"),
        OPTION_INTEGER(0, "step", &how.step, 1, MOST_IMAGE_SIDE, "pixels from one patch to the next"),
        OPTION_SHARD(&job.shard),
        OPTION_END,
    };
    struct command *command = command_start("dense-sift", argc, argv, options);
    struct error error;
    if (!sift_check(&how, &error))
        command_usage(command, "%s", error.text);

    shard_open(&job.shard, command);
    descriptor_job_start(&job);
    return descriptor_job_finish(&job);
}
