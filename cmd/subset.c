/* subset - keep some classes, some rows of each, or a random sample */
#include "experiment/subset.h"
#include "cli/command.h"

#include <string.h>

int main(int argc, char **argv)
{
    struct subset_options how = {.seed = 1};
    const struct option_spec options[] = {
        OPTION_LIST(0, "classes", &how.classes, "A,B,...", "keep these classes; may be repeated"),
        OPTION_INTEGER(0, "per-class", &how.per_class, 1, MOST_ROWS, "keep this many random rows of each class"),
        OPTION_INTEGER(0, "rows", &how.rows, 1, MOST_ROWS,
                       "keep this many rows: the labelled ones, and others at random"),
        OPTION_SEED(&how.seed),
        OPTION_END,
    };
    struct command *command = command_start("subset", argc, argv, options);
    command_forbid_together(command, "rows", "classes");
    command_forbid_together(command, "rows", "per-class");
    if (how.classes.count == 0 && how.per_class == 0 && how.rows == 0)
        command_usage(command, "give --classes, --per-class or both; or --rows");
    const char *path = command->operand_count ? command->operands[0] : "-";
    command_expect_stream(command, path);

    struct error error;
    struct stream_file file;
    struct bundle bundle = {0};
    if (!stream_file_open(&file, path, true, &error) || !take_subset(&file, &how, &bundle, &error)) {
        if (strcmp(path, "-") != 0)
            error_locate(&error, "%s", path);
        command_fail(&error);
    }
    stream_file_close(&file);
    command_write_bundle(command, &bundle);
    bundle_free(&bundle);
    return command_finish(command);
}
