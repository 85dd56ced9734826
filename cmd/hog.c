/* hog - describe images by histograms of oriented gradients (Dalal and Triggs, 2005) */
#include "vision/hog.h"
#include "shard/descriptor_job.h"

int main(int argc, char **argv)
{
    struct hog_options how = hog_defaults();
    const char *grid = "7";
    struct descriptor_job job = {.descriptor = &hog_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_TEXT(0, "grid", &grid, "WxH", "cut each picture into W cells across and H down; N means NxN"),
        OPTION_INTEGER(0, "bins", &how.bins, 2, HOG_MOST_BINS, "directions in a histogram"),
        OPTION_FLAG(0, "unsigned", &how.is_unsigned, "count a direction and its opposite as one"),
        OPTION_FLAG(0, "blocks", &how.in_blocks, "give a unit-length histogram for each 2x2 cells"),
        OPTION_INTEGER(0, "width", &how.width, 1, MOST_IMAGE_SIDE,
                       "the pictures are the rows of X, this many pixels wide"),
        DESCRIPTOR_JOB_OPTIONS(&job),
        OPTION_END,
    };
    struct command *command = command_start("hog", argc, argv, options);
    struct error error;
    if (!hog_parse_grid(grid, &how, &error))
        command_usage(command, "%s", error.text);
    struct filter *io = shard_open(&job.shard, command);
    if (!how.width && !job.from && !filter_has(io, "image") && filter_has(io, "X")) {
        error_set(&error, "the stream has no image; if the rows of X are pictures, give their --width");
        filter_fail(io, &error);
    }

    job.width = how.width;
    descriptor_job_start(&job);
    return descriptor_job_finish(&job);
}
