/* stitch - join the outputs of --shard runs */
#include "cli/command.h"
#include "shard/extend_shard.h"
#include "shard/stitching.h"

static bool write_csv(FILE *out, struct shard_set *shards, const struct prediction_options *how, struct error *error)
{
    const struct answer_source source = shards_as_answers(shards);
    const struct export to = {.out = out, .format = EXPORT_CSV};
    int64_t novel;
    if (!shards_hold_answers(shards))
        return FAIL(error, "--csv needs the shards of extend, and these are of %s", shards->file->part.record);
    if (!answers_export(&source, &to, how, &novel, error))
        return false;
    novelty_report(novel, source.rows, NULL);
    return true;
}

int main(int argc, char **argv)
{
    bool csv = false;
    struct prediction_options how = {0};
    const struct option_spec options[] = {
        OPTION_FLAG(0, "csv", &csv, "write the predictions of extend's shards, and not a stream"),
        OPTION_REAL(0, "min-confidence", &how.min_confidence, 0, 1, "leave rows below this confidence unsure"),
        OPTION_FLAG(0, "scores", &how.with_scores, "add each class's score to the predictions"),
        OPTION_END,
    };
    struct command *command = command_start("stitch", argc, argv, options);
    command_allow_only_if(command, csv, "min-confidence", "--csv");
    command_allow_only_if(command, csv, "scores", "--csv");
    for (int i = 0; i < command->operand_count; i++)
        command_expect_stream(command, command->operands[i]);

    struct error error;
    struct shard_set shards;
    FILE *out = csv ? command_text_output(command) : NULL;
    struct writer *writer = csv ? NULL : command_stream_output(command);
    if (!shard_set_read(&shards, command->operands, command->operand_count, &error) ||
        !(csv ? write_csv(out, &shards, &how, &error) : stitch_shards(&shards, writer, &error)))
        command_fail(&error);
    verbose("%" PRId64 " shard%s of %s", shards.count, plural(shards.count), shards.file->part.record);
    shard_set_free(&shards);
    writer_free(writer);
    return command_finish(command);
}
