/* stitch - join the outputs of --shard runs */
#include "cli/command.h"
#include "shard/stitching.h"

int main(int argc, char **argv)
{
    const struct option_spec options[] = {OPTION_END};
    struct command *command = command_start("stitch", argc, argv, options);
    for (int i = 0; i < command->operand_count; i++)
        command_expect_stream(command, command->operands[i]);

    struct error error;
    struct shard_set shards;
    struct writer *writer = command_stream_output(command);
    if (!shard_set_read(&shards, command->operands, command->operand_count, &error) ||
        !stitch_shards(&shards, writer, &error))
        command_fail(&error);
    verbose("%" PRId64 " shard%s of %s", shards.count, plural(shards.count), shards.file->part.record);
    shard_set_free(&shards);
    writer_free(writer);
    return command_finish(command);
}
