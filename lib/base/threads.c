#include "base/threads.h"

#include "base/cgroup.h"
#include "base/memory.h"

#include <malloc.h>
#include <math.h>
#include <omp.h>
#include <pthread.h>

enum { MOST_THREADS = 1024 };

/* Address space that a thread takes, beside its stack: OpenBLAS's buffer, and an arena of malloc's. */
static const double BLAS_BUFFER = 129 << 20, MALLOC_ARENA = 64 << 20;

/* Weak, so that a command that does not use OpenBLAS does not load it. */
void openblas_set_num_threads(int count) __attribute__((weak));

static double stack_size(void)
{
    pthread_attr_t attributes;
    size_t size = 0;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &size);
    pthread_attr_destroy(&attributes);
    return (double)size;
}

/* Under `ulimit -v` the threads may take a quarter of the room, so that a job runs on fewer rather than not at all. */
static double fit_address_space(double count)
{
    double share = address_space_limit() / 4, each = stack_size() + (openblas_set_num_threads ? BLAS_BUFFER : 0);
    if (count * (each + MALLOC_ARENA) > share)
        mallopt(M_ARENA_MAX, 1);
    return fmin(count, fmax(1, floor(share / each)));
}

bool threads_start(struct error *error)
{
    /* OpenMP's own count is OMP_NUM_THREADS, or else the cores that this process may run on. */
    const char *asked = getenv("SEEP_THREADS");
    double count = fmin(fmin(omp_get_max_threads(), MOST_THREADS), ceil(cgroup_limits().cores));
    if (asked && *asked) {
        char *end;
        count = (double)strtol(asked, &end, 10);
        if (*end || count < 1 || count > MOST_THREADS)
            return FAIL(error, "SEEP_THREADS is '%s'; it must be a whole number from 1 to %d", asked, MOST_THREADS);
    }
    /* First, since an OpenBLAS built on OpenMP sets the same count. */
    if (openblas_set_num_threads)
        openblas_set_num_threads(1);
    omp_set_num_threads((int)fit_address_space(fmin(count, omp_get_thread_limit())));
    omp_set_max_active_levels(1);
    return true;
}

void threads_forbid(bool is_forbidden)
{
    if (!omp_in_parallel())
        omp_set_max_active_levels(is_forbidden ? 0 : 1);
}

int threads_count(void)
{
    return omp_get_max_threads();
}

int thread_number(void)
{
    return omp_get_thread_num();
}
