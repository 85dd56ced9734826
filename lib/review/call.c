#include "review/call.h"

#include "base/report.h"
#include "cli/location.h"
#include "review/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECOND_FILENO = 3, STOP_CHECK_MS = 50 };

static pid_t start(const struct call *call, const char *path, int output, int messages)
{
    const struct scratch_name name = scratch_name(call->input);
    sigset_t none;
    sigemptyset(&none);
    const pid_t pid = fork();
    if (pid != 0)
        return pid;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (dup2(open(name.text, O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(messages, STDERR_FILENO) >= 0 &&
        (!call->second || (dup2(call->second, SECOND_FILENO) >= 0 && fcntl(SECOND_FILENO, F_SETFD, 0) == 0)))
        execv(path, (char *const *)call->words);
    _exit(EXIT_FAILURE);
}

/* Until the command and its children have all ended. */
static void listen_to(const struct call *call, pid_t pid, int messages, struct buffer *said)
{
    char piece[1024];
    for (ssize_t got = 1; got > 0;) {
        if (*call->stop)
            kill(pid, SIGKILL);
        if (poll(&(struct pollfd){.fd = messages, .events = POLLIN}, 1, STOP_CHECK_MS) > 0 &&
            (got = read(messages, piece, sizeof piece)) > 0)
            buffer_add(said, piece, got);
    }
}

/* Notices come first, and the cause of a failure last. */
static bool explain_failure(const char *name, int status, struct buffer *said, struct error *error)
{
    if (WIFSIGNALED(status))
        return FAIL(error, "%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
    if (said->size == 0)
        return FAIL(error, "cannot start %s", name);
    buffer_truncate(said, said->size - 1);
    const char *last = strrchr(buffer_text(said), '\n');
    return FAIL(error, "%s", last ? last + 1 : buffer_text(said));
}

static bool run_into(const struct call *call, const char *path, int output, struct error *error)
{
    int ends[2], status = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL(error, "cannot make a pipe: %s", strerror(errno));
    struct buffer said = {0};
    const double started = seconds_now();
    const pid_t pid = start(call, path, output, ends[1]);
    bool ok = pid > 0 || FAIL(error, "cannot start %s: %s", path, strerror(errno));
    close(ends[1]);
    if (ok) {
        listen_to(call, pid, ends[0], &said);
        waitpid(pid, &status, 0);
        verbose("%s took %.2f s", call->words[0], seconds_now() - started);
        ok = status == 0 || explain_failure(call->words[0], status, &said, error);
    }
    close(ends[0]);
    buffer_free(&said);
    return ok;
}

int call_run(const struct call *call, struct error *error)
{
    char path[PATH_MAX];
    const int output = command_path(call->words[0], path, error) ? scratch_open(error) : -1;
    if (output < 0 || run_into(call, path, output, error))
        return output;
    close(output);
    return -1;
}
