#include "cli/output.h"

#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A signal handler can reach nothing but a global. */
static char *_Atomic unfinished[4];

static void swap_unfinished(const char *old, char *replacement)
{
    for (int i = 0; i < COUNT_OF(unfinished); i++)
        if (unfinished[i] == old) {
            unfinished[i] = replacement;
            return;
        }
}

void outputs_abandon(void)
{
    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        const char *path = unfinished[i];
        if (path)
            unlink(path);
    }
}

static void abandon_and_die(int number)
{
    outputs_abandon();
    signal(number, SIG_DFL);
    raise(number);
}

static bool ends_process(int number)
{
    static const int others[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (number == others[i])
            return false;
    return true;
}

void outputs_guard(void)
{
    const struct sigaction action = {.sa_handler = abandon_and_die};
    signal(SIGXFSZ, SIG_IGN); /* so that the write fails, with a message */
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction old;
        /* nohup ignores signals on purpose, and profilers and sanitizers have handlers of their own. */
        if (ends_process(number) && sigaction(number, NULL, &old) == 0 &&
            (old.sa_handler == SIG_DFL || number == SIGPIPE))
            sigaction(number, &action, NULL);
    }
    atexit(outputs_abandon); /* OpenMP exits if it cannot start a thread */
}

static bool is_stdout(const struct stat *file)
{
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev && out.st_ino == file->st_ino;
}

static mode_t mode_of_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The temporary name is hidden and ends differently, so that no wildcard for the results matches it. */
static FILE *open_beside(struct output *output, const char *path, const struct stat *existing)
{
    output->target = existing ? realpath(path, NULL) : strdup(path);
    if (!output->target || (existing && access(path, W_OK) != 0))
        return NULL;
    const char *slash = strrchr(output->target, '/'), *name = slash ? slash + 1 : output->target;
    if (asprintf(&output->temporary, "%.*s.%.200s.XXXXXX", (int)(name - output->target), output->target, name) < 0)
        return NULL;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int fd = mkostemp(output->temporary, O_CLOEXEC);
    if (fd >= 0)
        swap_unfinished(NULL, output->temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (fd < 0)
        return NULL;
    fchmod(fd, existing ? existing->st_mode & 0777 : mode_of_new_file());
    return fdopen(fd, "w");
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    struct stat status;
    *output = (struct output){.file = stdout, .name = "the output"};
    if (!path || strcmp(path, "-") == 0)
        return true;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISCHR(status.st_mode) && is_stdout(&status))
        return true;
    output->name = path;
    output->file =
        exists && !S_ISREG(status.st_mode) ? fopen(path, "we") : open_beside(output, path, exists ? &status : NULL);
    return output->file || FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

/* Some file systems cannot, which is no failure. */
static bool sync_to_disk(int fd)
{
    return fsync(fd) == 0 || errno == EINVAL || errno == ENOTSUP;
}

/* NFS reports a full disk on any close. stdout itself stays open, since two outputs may share it. */
static bool close_copy(FILE *file)
{
    return close(dup(fileno(file))) == 0;
}

bool output_close(struct output *output, struct error *error)
{
    FILE *file = output->file;
    output->file = NULL;
    return !file ||
           (fflush(file) == 0 && !ferror(file) && (!output->temporary || sync_to_disk(fileno(file))) &&
            (file == stdout ? close_copy(file) : fclose(file) == 0)) ||
           FAIL(error, "cannot write %s: %s", output->name, strerror(errno));
}

void sync_folder(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        sync_to_disk(folder);
        close(folder);
    }
}

bool output_commit(struct output *output, struct error *error)
{
    if (!output_close(output, error))
        return false;
    if (output->temporary && rename(output->temporary, output->target) != 0)
        return FAIL(error, "cannot write %s: %s", output->name, strerror(errno));
    swap_unfinished(output->temporary, NULL);
    if (output->temporary)
        sync_folder(output->target);
    free(output->temporary);
    free(output->target);
    *output = (struct output){0};
    return true;
}

void output_discard(struct output *output)
{
    if (output->file != stdout)
        fclose(output->file);
    if (output->temporary)
        unlink(output->temporary);
    swap_unfinished(output->temporary, NULL);
    free(output->temporary);
    free(output->target);
    output_open(output, NULL, NULL);
}
