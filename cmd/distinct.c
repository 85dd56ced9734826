/* distinct - keep one of each group of identical rows, or bring the others back */
#include "cli/command.h"
#include "views/distinct_file.h"

int main(int argc, char **argv)
{
    bool restores = false;
    const struct option_spec options[] = {
        OPTION_FLAG(0, "restore", &restores, "bring the copies back, each with its group's results"),
        OPTION_END,
    };
    struct command *command = command_start("distinct", argc, argv, options);
    const char *path = command->operand_count ? command->operands[0] : "-";
    command_expect_stream(command, path);

    struct error error;
    struct distinct_file job;
    if (!distinct_file_open(&job, path, restores, &error))
        command_fail(&error);
    command_sign_bundle(command, &job.bundle);
    struct writer *writer = command_stream_output(command);
    if (!distinct_file_write(&job, writer, &error))
        command_fail(&error);
    writer_free(writer);
    distinct_file_close(&job);
    return command_finish(command);
}
