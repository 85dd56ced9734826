/* distinct - keep one of each group of identical rows, or bring the others back */
#include "cli/command.h"
#include "views/deduplicate.h"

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
    struct bundle bundle;
    if (!bundle_load(&bundle, path, NULL, &error) || !(restores ? restore_copies : deduplicate)(&bundle, &error))
        command_fail(&error);
    command_write_bundle(command, &bundle);
    bundle_free(&bundle);
    return command_finish(command);
}
