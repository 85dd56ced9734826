#include "base/memory.h"

#include "base/cgroup.h"
#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, LARGE = 2 * HUGE_PAGE };

/* SEEP_MEMORY, as in "512M", "1.5 GB" or "2GiB": infinity if it is not set, and NaN if it is not a size. */
static double asked_limit(void)
{
    static const char units[] = "KMGT";
    const char *text = getenv("SEEP_MEMORY");
    if (!text || !*text)
        return INFINITY;
    char *end;
    double bytes = strtod(text, &end);
    end += *end == ' ';
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        bytes = ldexp(bytes, 10 * (int)(unit - units + 1));
        end += 1 + (end[1] == 'i');
    }
    end += toupper((unsigned char)*end) == 'B';
    return !*end && bytes >= 1 ? bytes : NAN;
}

bool memory_check_setting(struct error *error)
{
    return !isnan(asked_limit()) ||
           FAIL(error, "SEEP_MEMORY is '%s'; it must be a size, such as 512M or 4G", getenv("SEEP_MEMORY"));
}

static double resource_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? (double)limit.rlim_cur : INFINITY;
}

double address_space_limit(void)
{
    return fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
}

int64_t memory_limit(void)
{
    double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (int64_t)fmin(fmin(machine, cgroup_limits().bytes), fmin(address_space_limit(), asked_limit()));
}

struct size_text size_text(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    int unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    struct size_text size;
    snprintf(size.text, sizeof size.text, "%.*f %s", unit > 0 && bytes < 10, bytes, units[unit]);
    return size;
}

bool memory_check(double bytes, const char *what, const char *advice, struct error *error)
{
    double limit = (double)memory_limit();
    return bytes <= limit || FAIL(error, "%s needs %s, and %s is available%s%s", what, size_text(bytes).text,
                                  size_text(limit).text, advice ? "; " : "", advice ? advice : "");
}

/* Page faults are most of the cost of filling a large array, and huge pages take 512 times fewer. */
static void prefer_huge_pages(void *array, int64_t bytes)
{
#ifdef MADV_HUGEPAGE
    /* Whole pages, the allocator's header included: a mapping advised in part is split, and then cannot be remapped. */
    uintptr_t before = (uintptr_t)array % (uintptr_t)sysconf(_SC_PAGESIZE);
    if (bytes >= LARGE)
        madvise((char *)array - before, (size_t)bytes + before, MADV_HUGEPAGE);
#endif
}

static bool may_fit(int64_t bytes)
{
    return bytes < LARGE || bytes <= memory_limit();
}

static void *out_of_memory(int64_t count, size_t item_size, struct error *error)
{
    error_set(error, "out of memory: %s more is needed, and %s is available in all",
              size_text((double)count * (double)item_size).text, size_text((double)memory_limit()).text);
    return NULL;
}

void *allocate(int64_t count, size_t item_size, struct error *error)
{
    int64_t bytes = max64(size_product(count, (int64_t)item_size), 1);
    void *array = may_fit(bytes) ? calloc((size_t)bytes, 1) : NULL;
    if (!array)
        return out_of_memory(count, item_size, error);
    prefer_huge_pages(array, bytes);
    return array;
}

bool grow(void *address_of_array, int64_t *capacity, int64_t needed, size_t item_size, struct error *error)
{
    if (needed <= *capacity)
        return true;
    int64_t count = max64(max64(needed, 16), *capacity + *capacity / 2);
    int64_t bytes = size_product(count, (int64_t)item_size);
    void *array;
    memcpy(&array, address_of_array, sizeof array);
    array = may_fit(bytes) ? realloc(array, (size_t)bytes) : NULL;
    if (!array)
        return out_of_memory(count, item_size, error);
    prefer_huge_pages(array, bytes);
    memcpy(address_of_array, &array, sizeof array);
    *capacity = count;
    return true;
}

void memory_discard(const void *from, const void *to)
{
    const char *first = (const char *)from + -(uintptr_t)from % HUGE_PAGE;
    const char *end = (const char *)to - (uintptr_t)to % HUGE_PAGE;
    if (first < end)
        madvise((void *)first, (size_t)(end - first), MADV_DONTNEED);
}

void *arena_take(struct arena *arena, int64_t count, size_t item_size)
{
    void *array = NULL;
    if (!arena->failed && GROW(arena->arrays, arena->capacity, arena->count + 1, arena->error))
        array = allocate(count, item_size, arena->error);
    if (array)
        arena->arrays[arena->count++] = array;
    else
        arena->failed = true;
    return array;
}

bool arena_free(struct arena *arena)
{
    bool had_all = !arena->failed;
    for (int64_t i = 0; i < arena->count; i++)
        free(arena->arrays[i]);
    free(arena->arrays);
    *arena = (struct arena){.error = arena->error};
    return had_all;
}
