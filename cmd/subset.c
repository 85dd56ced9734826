/* subset - keep some classes, or some rows of each */
#include "experiment/subset.h"
#include "cli/command.h"

int main(int argc, char **argv)
{
    struct subset_options how = {.seed = 1};
    const struct option_spec options[] = {
        OPTION_LIST(0, "classes", &how.classes, "A,B,...", "keep these classes; may be repeated"),
        OPTION_INTEGER(0, "per-class", &how.per_class, 1, MOST_ROWS, "keep this many random rows of each class"),
        OPTION_SEED(&how.seed),
        OPTION_END,
    };
    struct command *command = command_start("subset", argc, argv, options);
    if (!command_given(command, "classes") && !command_given(command, "per-class"))
        command_usage(command, "give --classes, --per-class or both");
    const char *path = command->operand_count ? command->operands[0] : "-";
    command_expect_stream(command, path);

    struct error error;
    struct bundle bundle;
    if (!bundle_load(&bundle, path, NULL, &error) || !take_subset(&bundle, &how, &error))
        command_fail(&error);
    command_write_bundle(command, &bundle);
    bundle_free(&bundle);
    return command_finish(command);
}
