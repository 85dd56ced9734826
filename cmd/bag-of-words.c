/* bag-of-words - describe images by the shares of the visual words among their patches */
#include "shard/descriptor_job.h"
#include "vision/bag.h"

/* An option of another assignment is a mistake if given, and otherwise stays out of the history. */
static void keep_for(const struct command *command, bool is_used, const char *option, double *value)
{
    if (!is_used && command_given(command, option))
        command_usage(command, "--%s has no effect with this --assign", option);
    *value = is_used ? *value : 0;
}

int main(int argc, char **argv)
{
    static const char *const assignments[] = {"hard", "kernel", "sis", NULL};
    struct bag_options how = {.assignment = ASSIGN_HARD, .sigma = 0.15, .penalty = 0.1};
    const char *path = NULL;
    struct descriptor_job job = {.descriptor = &bag_descriptor, .options = &how};
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "assign", &how.assignment, assignments, "how a patch is shared among the words"),
        OPTION_REAL(0, "sigma", &how.sigma, ABOVE_ZERO, DBL_MAX, "width of the Gaussian, for kernel"),
        OPTION_REAL(0, "penalty", &how.penalty, ABOVE_ZERO, 1, "weight of the lasso's l1 term, for sis"),
        OPTION_FILE(0, "codebook", &path, "take the codebook from this stream"),
        OPTION_TO(&job.to),
        OPTION_SHARD(&job.shard),
        OPTION_END,
    };
    struct command *command = command_start("bag-of-words", argc, argv, options);
    keep_for(command, how.assignment == ASSIGN_KERNEL, "sigma", &how.sigma);
    keep_for(command, how.assignment == ASSIGN_SIS, "penalty", &how.penalty);
    struct error error;
    struct bundle other = {0};
    if (path && !bundle_load(&other, path, (const char *[]){"codebook", NULL}, &error))
        command_fail(&error);
    struct filter *io = shard_open(&job.shard, command);
    filter_require(io, "patch");
    const struct matrix *words =
        path ? bundle_get(&other, "codebook", &matrix_record, &error) : filter_needs_matrix(io, "codebook");
    if (!words) {
        error_locate(&error, "%s", path);
        command_fail(&error);
    }
    filter_drops(io, "patch");

    job.shard.other_input = other.digest;
    descriptor_job_start(&job);
    how.words = *words;
    int status = descriptor_job_finish(&job);
    bundle_free(&other);
    return status;
}
