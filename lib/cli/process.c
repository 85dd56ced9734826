#undef _FILE_OFFSET_BITS /* which would make mmap and mmap64 one function */
#include "cli/process.h"

#include "base/memory.h"
#include "base/report.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

/* Is this NAME=VALUE one of the variables? Each is followed by '=', as in "A=B=". */
static bool sets(const char *setting, const char *variables)
{
    for (const char *end; (end = strchr(variables, '=')); variables = end + 1)
        if (strncmp(setting, variables, (size_t)(end + 1 - variables)) == 0)
            return true;
    return false;
}

/*
 * OpenMP and OpenBLAS read the environment as they load, so this runs before any library's constructor.
 * - seep threads its own work, and OpenBLAS is to start no threads.
 * - OpenMP is to bind none: every command of a pipe would take the same first core, and hand it on to its children.
 * - By default a waiting thread spins for milliseconds, which makes two jobs on the same cores ten times slower.
 */
static void prepare_environment(int argc, char **argv, char **environment)
{
    static const char one_blas_thread[] = "OPENBLAS_NUM_THREADS=1";
    size_t count = 0, kept = 0;
    while (environment[count])
        count++;
    char **fresh = calloc(count + 3, sizeof *fresh);
    bool has_wait = false, has_one_blas_thread = false;
    for (size_t i = 0; fresh && i < count; i++) {
        has_wait |= sets(environment[i], "OMP_WAIT_POLICY=GOMP_SPINCOUNT=");
        has_one_blas_thread |= strcmp(environment[i], one_blas_thread) == 0;
        if (!sets(environment[i], "OPENBLAS_NUM_THREADS=OMP_PROC_BIND=OMP_PLACES=GOMP_CPU_AFFINITY=KMP_AFFINITY="))
            fresh[kept++] = environment[i];
    }
    bool is_ready = has_wait && has_one_blas_thread && kept + 1 == count;
    /* AT_BASE is 0 when ld.so was run by hand, with options that would be lost. */
    if (fresh && !is_ready && argc > 0 && getauxval(AT_BASE) != 0) {
        fresh[kept++] = (char *)one_blas_thread;
        fresh[kept] = has_wait ? NULL : "GOMP_SPINCOUNT=1000";
        execve((const char *)getauxval(AT_EXECFN), argv, fresh); // NOLINT(performance-no-int-to-ptr)
    }
    free(fresh);
}

__attribute__((used, section(".preinit_array"))) static void (*const before_libraries)(int, char **,
                                                                                       char **) = prepare_environment;

/*
 * OpenBLAS maps a buffer whenever more threads are in it than ever before, retries for ever if that fails, and has no
 * call that reserves them. It finds this definition before the C library's. malloc does not come this way.
 */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
    void *mapping = mmap64(address, size, protection, flags, fd, offset);
    if (mapping != MAP_FAILED || errno != ENOMEM || !(flags & MAP_ANONYMOUS))
        return mapping;
    notice("out of memory: the linear algebra needs %s more of address space; %s", size_text((double)size).text,
           isfinite(address_space_limit()) ? "raise ulimit -v (or -d)" : "a lower SEEP_THREADS needs less");
    outputs_abandon();
    _exit(EXIT_FAILURE);
}

void process_start(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        int flags = fcntl(fd, F_GETFL);
        /* Or the next file opened would take its number. It is open the wrong way round, so that using it fails. */
        if (flags < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        else if (flags & O_NONBLOCK)
            fcntl(fd, F_SETFL, flags & ~O_NONBLOCK);
    }
    outputs_guard();
}
