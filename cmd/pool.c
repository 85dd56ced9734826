/* pool - label the rows by several learners, which the known labels weigh */
#include "cli/pooling.h"

#include <string.h>

int main(int argc, char **argv)
{
    struct names lists = {0};
    struct pooling how = {.sizes = "auto", .seed = 1, .records_learners = true};
    const struct option_spec options[] = {
        OPTION_LIST(0, "learners", &lists, "METHOD:RECORD,...", "the learners; add =PRIOR to give one a head start"),
        OPTION_FILE(0, "sizes", &how.sizes, "auto, equal, labelled, or a file of label,count"),
        OPTION_FLAG(0, "all-scores", &how.keeps_all_scores, "keep every class's score, however many there are"),
        OPTION_FLAG(0, "record-only", &how.only_records, "only record the learners, for when there are labels"),
        OPTION_SEED(&how.seed),
        OPTION_END,
    };
    struct command *command = command_start("pool", argc, argv, options);
    struct error error;
    for (int64_t k = 0; k < lists.count; k++)
        for (const char *item = names_at(&lists, k), *end; item; item = *end ? end + 1 : NULL) {
            end = strchrnul(item, ',');
            if (!names_add_bytes(&how.learners, item, end - item, &error))
                command_fail(&error);
        }
    if (how.learners.count == 0)
        command_usage(command, "name the learners, as in --learners poisson:W,ridge:X; tune prints a list that suits");
    const int status = pooling_run(filter_start(command, command->operands[0]), &how);
    names_free(&how.learners);
    return status;
}
