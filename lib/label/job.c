#include "label/job.h"

#include "stream/relay.h"
#include "stream/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void require(bool ok, const struct error *error)
{
    if (!ok)
        command_fail(error);
}

static void start(const struct job *job, const struct plan *plan, struct pipeline *pipeline, int input, int output)
{
    struct error error;
    *pipeline = (struct pipeline){.plan = plan,
                                  .flag = job->command->is_verbose ? "-v"
                                          : job->command->is_quiet ? "-q"
                                                                   : NULL};
    require(plan_check(plan, &error) && pipeline_start(pipeline, input, output, &error), &error);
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
static int start_on_packed(const struct job *job, const struct plan *plan, struct pipeline *pipeline)
{
    struct error error;
    int ends[2];
    require(pipe2(ends, O_CLOEXEC) == 0 || FAIL(&error, "cannot make a pipe: %s", strerror(errno)), &error);
    start(job, plan, pipeline, packed_from_start(job), ends[1]);
    close(ends[1]);
    return ends[0];
}

void pass_options(const struct command *command, int first, int count, struct plan *plan)
{
    struct error error;
    require(plan_check(plan, &error), &error);
    for (int i = first; i < first + count; i++)
        if (command->options.given[i])
            require(option_spell(&command->options.specs[i], &plan->stages[plan->count - 1], &error), &error);
}

/* A file whose name begins like an option gets a folder. */
static void add_path(struct plan *plan, const char *path)
{
    struct error error;
    struct buffer word = {0};
    buffer_print(&word, "%s%s", path[0] == '-' && path[1] && path[1] != ':' ? "./" : "", path);
    require(buffer_check(&word, &error), &error);
    plan_add_word(plan, buffer_text(&word));
    buffer_free(&word);
}

static void add_pack(struct plan *plan, const struct command *command, int pack_options, bool into_file)
{
    plan_add(plan, "pack%s", into_file ? " --compress=never" : "");
    for (int i = 0; i < command->operand_count; i++)
        add_path(plan, command->operands[i]);
    pass_options(command, 0, pack_options, plan);
}

void job_pack(struct job *job, struct command *command, int pack_options)
{
    struct error error;
    struct plan into_file = {0};
    struct pipeline pipeline;
    *job = (struct job){.command = command, .packed = spool_open(&error)};
    require(job->packed, &error);
    add_pack(&job->packing, command, pack_options, false);
    add_pack(&into_file, command, pack_options, true);
    start(job, &into_file, &pipeline, STDIN_FILENO, job->packed->fd);
    finish(&pipeline);
    plan_free(&into_file);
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

static bool read_contents(int fd, struct contents *contents)
{
    struct error left_to_the_filters;
    struct reader *reader = reader_open(fd, NULL, 0, &left_to_the_filters);
    const bool ok = reader && contents_read(reader, contents, &left_to_the_filters);
    reader_free(reader);
    return ok;
}

struct contents job_packed_contents(const struct job *job)
{
    struct contents contents = {0};
    read_contents(packed_from_start(job), &contents);
    return contents;
}

static bool holds_predictions(const char *path)
{
    struct contents contents;
    struct stat status;
    const int fd = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const bool holds = fd >= 0 && read_contents(fd, &contents) && contents_find(&contents, "F") >= 0;
    if (fd >= 0)
        close(fd);
    return holds;
}

static bool has_labels(const struct job *job)
{
    static const char *const wanted[] = {"y", NULL};
    struct error error;
    struct bundle packed;
    require(read_result(packed_from_start(job), NULL, wanted, &packed, &error), &error);
    const struct labels *y = bundle_get(&packed, "y", &labels_record, &error);
    const bool has = y && labels_count(y, 0, NULL) > 0;
    bundle_free(&packed);
    return has;
}

bool job_extend(struct job *job, const char *saved)
{
    if (!holds_predictions(saved) || has_labels(job))
        return false;
    plan_add(&job->work, "extend");
    add_path(&job->work, saved);
    return job->work.predicts = true;
}

/* tune is a process of its own, so that the features and all that it makes of them are gone before the work starts. */
void job_tune(struct job *job, int first, int count)
{
    struct error error;
    struct plan asking = {0};
    struct pipeline pipeline;
    plan_add(&asking, "tune --binary");
    pass_options(job->command, first, count, &asking);
    const int answer = start_on_packed(job, &asking, &pipeline);
    struct reader *reader = reader_open(answer, NULL, 0, &error);
    const bool ok = reader && plan_read(&job->work, reader, &error);
    reader_free(reader);
    close(answer);
    finish(&pipeline);
    require(ok, &error);
    plan_free(&asking);
}

void job_keep_all_scores(struct job *job)
{
    struct error error;
    for (struct names *stage = job->work.stages; stage < job->work.stages + job->work.count; stage++)
        require(strcmp(names_at(stage, 0), "pool") != 0 || names_add(stage, "--all-scores", &error), &error);
}

void job_run(struct job *job, struct output *save, const char *const *wanted, struct bundle *result)
{
    struct error error;
    struct pipeline pipeline;
    const int fd = job->work.count ? start_on_packed(job, &job->work, &pipeline) : packed_from_start(job);
    const bool ok = read_result(fd, save, wanted, result, &error);
    if (job->work.count) {
        close(fd);
        finish(&pipeline);
    }
    require(ok, &error);
}

void job_free(struct job *job)
{
    plan_free(&job->packing);
    plan_free(&job->work);
    spool_close(job->packed);
}
