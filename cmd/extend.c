/* extend - label new rows from a saved run */
#include "shard/extend_shard.h"
#include "shard/shard.h"
#include "stream/spool.h"

#include <string.h>

static struct reader *open_spool(void *spool, int64_t record, struct error *error)
{
    (void)record;
    return reader_open_at((*(struct writer **)spool)->fd, 0, error);
}

static void write_shard(struct filter *io, struct shard *shard, const struct extend_job *job)
{
    struct error error;
    struct part part = {.index = shard->index, .count = shard->count};
    /* The history is that of the whole job. */
    shard->option = NULL;
    command_history(io->command, &part.options);
    struct writer *writer = command_stream_output(io->command);
    if (!extend_shard_write(job, &part, writer, &error))
        command_fail(&error);
    writer_free(writer);
    buffer_free(&part.options);
}

/* The answers wait in a temporary file, since a stream has all the scores before the first confidence. */
static void spool_answers(struct filter *io, const struct extend_job *job, struct answer_source *source)
{
    struct error error;
    const char *const features[] = {"X", "image", "text", NULL};
    for (const char *const *name = features; *name; name++)
        io->relay.parents |= record_at(relay_find(&io->relay, *name));
    if (filter_has(io, "y"))
        filter_makes_by(io, "y", &labels_record, answers_write_labels, source);
    filter_makes_by(io, "F", &scores_record, answers_write_scores, source);
    filter_makes_by(io, NOVEL_RECORD, &matrix_record, answers_write_novel, source);
    filter_read(io);
    struct writer **spool = source->context;
    if (!(*spool = spool_open(&error)) || !extend_in_batches(job, *spool, &error))
        command_fail(&error);
}

int main(int argc, char **argv)
{
    struct shard shard = {0};
    const struct option_spec options[] = {OPTION_SHARD(&shard), OPTION_END};
    struct command *command = command_start("extend", argc, argv, options);
    if (strcmp(command->operands[0], "-") == 0)
        command_usage(command, "SAVED must be a file, since the new rows come on standard input");
    shard_parse(&shard, command);
    command_expect_stream(command, NULL);

    struct error error;
    struct stream_file input;
    struct reader *reader;
    if (!stream_file_open(&input, NULL, false, &error) || !(reader = stream_file_reader(&input, -1, &error)))
        command_fail(&error);
    struct filter *io = filter_start_reader(command, reader, NULL, 0);
    if (!filter_has(io, "image") && !filter_has(io, "text"))
        filter_require(io, "X");
    struct saved_run run;
    if (!saved_run_load(&run, command->operands[0], &error))
        command_fail(&error);

    shard_find_rows(&shard, filter_rows(io));
    const bool is_shard = shard.option;
    const struct extend_job job = {&run, &input, shard.first, .rows = shard.rows};
    struct writer *spool = NULL;
    struct answer_source source = {1, job.rows, open_spool, reader_free, &spool};
    if (is_shard)
        write_shard(io, &shard, &job);
    else
        spool_answers(io, &job, &source);
    saved_run_free(&run);
    const int status = (is_shard ? filter_close : filter_finish)(io);
    spool_close(spool);
    stream_file_close(&input);
    return status;
}
