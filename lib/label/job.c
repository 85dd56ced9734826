#include "label/job.h"

#include "stream/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void require(bool ok, const struct error *error)
{
    if (!ok)
        command_fail(error);
}

static void start(const struct job *job, struct pipeline *pipeline, int input, int output)
{
    struct error error;
    pipeline->is_verbose = job->command->is_verbose;
    require(pipeline_start(pipeline, input, output, &error), &error);
}

static void finish(struct pipeline *pipeline)
{
    struct error error;
    const int status = pipeline_wait(pipeline, &error);
    if (status == EXIT_SUCCESS)
        return;
    require(!error.text[0], &error);
    outputs_abandon();
    _exit(status);
}

static int packed_from_start(const struct job *job)
{
    lseek(job->packed->fd, 0, SEEK_SET);
    return job->packed->fd;
}

/* Start a pipeline on the packed stream, and return the descriptor from which to read its output. */
static int start_on_packed(const struct job *job, struct pipeline *pipeline)
{
    struct error error;
    int ends[2];
    require(pipe2(ends, O_CLOEXEC) == 0 || FAIL(&error, "cannot make a pipe: %s", strerror(errno)), &error);
    start(job, pipeline, packed_from_start(job), ends[1]);
    close(ends[1]);
    return ends[0];
}

static bool add_pack(struct pipeline *pipeline, const struct command *command, int pack_options, bool into_file,
                     struct error *error)
{
    struct names *words = pipeline_add(pipeline, "pack", error);
    bool ok = words && (!into_file || names_add(words, "--compress=never", error));
    for (int i = 0; ok && i < command->operand_count; i++) {
        const char *path = command->operands[i];
        struct buffer word = {0};
        /* A file whose name begins like an option. */
        buffer_print(&word, "%s%s", path[0] == '-' && path[1] && path[1] != ':' ? "./" : "", path);
        ok = buffer_check(&word, error) && names_add(words, buffer_text(&word), error);
        buffer_free(&word);
    }
    for (int i = 0; ok && i < pack_options; i++)
        ok = !command->options.given[i] || option_spell(&command->options.specs[i], words, error);
    return ok;
}

void job_pack(struct job *job, struct command *command, int pack_options)
{
    struct error error;
    struct pipeline packing = {0};
    *job = (struct job){.command = command, .packed = spool_open(&error)};
    require(job->packed && add_pack(&job->packing, command, pack_options, false, &error) &&
                add_pack(&packing, command, pack_options, true, &error),
            &error);
    start(job, &packing, STDIN_FILENO, job->packed->fd);
    finish(&packing);
    pipeline_free(&packing);
}

static bool ends_with(const struct pipeline *pipeline, const char *name)
{
    return pipeline->count > 0 && strcmp(names_at(&pipeline->stages[pipeline->count - 1].words, 0), name) == 0;
}

static bool add_stage(struct pipeline *pipeline, const char *name, const char *option, const char *value,
                      struct error *error)
{
    struct names *words = pipeline_add(pipeline, name, error);
    return words && names_add(words, option, error) && names_add(words, value, error);
}

void job_tune(struct job *job, const char *features, const char *sizes)
{
    struct error error;
    struct pipeline tuning = {0};
    char line[PIPE_BUF] = "";
    require(add_stage(&tuning, "tune", "--features", features, &error), &error);
    const int answer = start_on_packed(job, &tuning);
    finish(&tuning);
    require(read(answer, line, sizeof line - 1) > 0 || FAIL(&error, "tune printed nothing"), &error);
    close(answer);
    pipeline_free(&tuning);

    struct pipeline *work = &job->work;
    require(pipeline_parse(work, line, &error), &error);
    job->has_labels = ends_with(work, "poisson") || ends_with(work, "balance");
    if (!sizes || !job->has_labels)
        return;
    if (ends_with(work, "balance")) {
        names_free(&work->stages[--work->count].words);
        work->stages[work->count] = (struct stage){0};
    }
    require(add_stage(work, "balance", "--sizes", sizes, &error), &error);
}

static bool read_result(int fd, struct output *save, const char *const *wanted, struct bundle *result,
                        struct error *error)
{
    struct reader *reader = reader_open(fd, NULL, 0, error);
    struct writer *copy = reader && save ? writer_open(fileno(save->file), COMPRESS_AUTO, error) : NULL;
    if (copy) {
        copy->name = save->name;
        reader->copy = copy;
    }
    const bool ok = reader && (copy || !save) && bundle_read(result, reader, wanted, error);
    reader_free(reader);
    writer_free(copy);
    return ok;
}

void job_run(struct job *job, struct output *save, struct bundle *result)
{
    static const char *const wanted[] = {"id", "y", "W", "F", NULL};
    struct error error;
    const int fd = job->work.count ? start_on_packed(job, &job->work) : packed_from_start(job);
    const bool ok = read_result(fd, save, wanted, result, &error);
    if (job->work.count) {
        close(fd);
        finish(&job->work);
    }
    require(ok && (!save || output_commit(save, &error)), &error);
}

void job_free(struct job *job)
{
    pipeline_free(&job->packing);
    pipeline_free(&job->work);
    spool_close(job->packed);
}
