#include "label/pipeline.h"

#include "base/memory.h"
#include "cli/location.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_STARTED = 127 };

static bool start_stage(const struct names *words, struct process *process, const char *flag, int input, int output,
                        struct error *error)
{
    char path[PATH_MAX], **argv;
    if (!command_path(names_at(words, 0), path, error) || !ALLOCATE(argv, words->count + 2, error))
        return false;
    for (int64_t k = 0; k < words->count; k++)
        argv[k] = (char *)names_at(words, k);
    argv[words->count] = (char *)flag;
    process->held = fcntl(output, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    process->pid = process->held < 0 || access(path, X_OK) != 0 ? -1 : fork();
    if (process->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0)
            execv(path, argv);
        _exit(NOT_STARTED);
    }
    const bool ok = process->pid > 0 || FAIL(error, "cannot start %s: %s", path, strerror(errno));
    process->pid = ok ? process->pid : 0;
    free(argv);
    return ok;
}

static void kill_stages(const struct pipeline *pipeline)
{
    for (int i = 0; i < pipeline->plan->count; i++)
        if (pipeline->processes[i].pid)
            kill(pipeline->processes[i].pid, SIGKILL);
}

static struct process *process_with_pid(struct pipeline *pipeline, pid_t pid)
{
    for (int i = 0; i < pipeline->plan->count; i++)
        if (pipeline->processes[i].pid == pid)
            return &pipeline->processes[i];
    return NULL;
}

/* On a thread of its own, so that the caller is free to read the last stage's output. */
static void *watch(void *argument)
{
    struct pipeline *pipeline = argument;
    for (int running = pipeline->plan->count; running > 0;) {
        int status;
        const pid_t pid = wait(&status);
        if (pid < 0 && errno != EINTR)
            break;
        struct process *process = process_with_pid(pipeline, pid);
        if (!process)
            continue;
        process->pid = 0;
        running--;
        const bool met_closed_pipe = WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE;
        if (status != 0 && !met_closed_pipe && !pipeline->failed) {
            pipeline->failed = &pipeline->plan->stages[process - pipeline->processes];
            pipeline->status = status;
            kill_stages(pipeline);
        }
        close(process->held);
    }
    return NULL;
}

bool pipeline_start(struct pipeline *pipeline, int input, int output, struct error *error)
{
    /* If it was inherited as ignored, wait would learn nothing. */
    signal(SIGCHLD, SIG_DFL);
    bool ok = true;
    for (int i = 0, from = input; ok && i < pipeline->plan->count; i++) {
        int ends[2] = {-1, output};
        const bool is_last = i == pipeline->plan->count - 1;
        ok = (is_last || pipe2(ends, O_CLOEXEC) == 0 || FAIL(error, "cannot make a pipe: %s", strerror(errno))) &&
             start_stage(&pipeline->plan->stages[i], &pipeline->processes[i], pipeline->flag, from, ends[1], error);
        if (i > 0)
            close(from);
        if (ends[1] != output)
            close(ends[1]);
        from = ends[0];
    }
    ok = ok && (pthread_create(&pipeline->watcher, NULL, watch, pipeline) == 0 || FAIL(error, "cannot start a thread"));
    if (!ok)
        kill_stages(pipeline);
    return ok;
}

int pipeline_wait(struct pipeline *pipeline, struct error *error)
{
    pthread_join(pipeline->watcher, NULL);
    if (!pipeline->failed)
        return EXIT_SUCCESS;
    const char *name = names_at(pipeline->failed, 0);
    const int status = pipeline->status;
    if (WIFSIGNALED(status)) {
        error_set(error, "%s was ended by a signal: %s%s", name, strsignal(WTERMSIG(status)),
                  WTERMSIG(status) == SIGKILL ? "; the machine may be out of memory" : "");
    } else if (WEXITSTATUS(status) == NOT_STARTED) {
        error_set(error, "cannot start %s", name);
    } else {
        error->text[0] = '\0';
        return WEXITSTATUS(status);
    }
    return EXIT_FAILURE;
}
