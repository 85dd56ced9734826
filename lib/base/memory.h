/* Checked allocation. Everything here is released with free(), except what an arena holds. */
#ifndef SEEP_BASE_MEMORY_H
#define SEEP_BASE_MEMORY_H

#include "base/error.h"

#include <stdlib.h>

/* The bytes this process may hope for: the least of RAM, `ulimit -v`, the control groups and SEEP_MEMORY. */
int64_t memory_limit(void);

/* Fails if SEEP_MEMORY is set and is not a size. */
bool memory_check_setting(struct error *error);

/* The bytes that may be mapped, used or not: the lesser of `ulimit -v` and `ulimit -d`, or infinity. */
double address_space_limit(void);

/*
 * Refuse a job before it starts, as "WHAT needs 37 GiB, and 16 GiB is available; ADVICE".
 * advice names the option that scales, and may be NULL.
 */
bool memory_check(double bytes, const char *what, const char *advice, struct error *error);

/* A size for people, as in printf("%s", size_text(bytes).text). */
struct size_text {
    char text[32];
};
struct size_text size_text(double bytes);

/* count zeroed items, or NULL with a message. A count of 0 succeeds. Use size_product for a count that is a product. */
void *allocate(int64_t count, size_t item_size, struct error *error);
#define ALLOCATE(array, count, error) (((array) = allocate(count, sizeof *(array), error)) != NULL)

/* Make room for `needed` items, in amortised constant time. New items are not zeroed. Failure loses nothing. */
bool grow(void *address_of_array, int64_t *capacity, int64_t needed, size_t item_size, struct error *error);
#define GROW(array, capacity, needed, error)                                                                           \
    ((needed) <= (capacity) || grow(&(array), &(capacity), needed, sizeof *(array), error))

/* Hand the whole pages of part of an array back to the system. What they held is lost. Free the array as usual. */
void memory_discard(const void *from, const void *to);

/*
 * Scratch arrays that end together. Take them all, test `failed` once, and free the arena:
 *
 *     struct arena arena = {.error = error};
 *     double *sums = ARENA_TAKE(&arena, double, n);
 *     int32_t *order = ARENA_TAKE(&arena, int32_t, n);
 *     if (!arena.failed)
 *         work(sums, order);
 *     return arena_free(&arena);
 */
struct arena {
    struct error *error;
    bool failed;
    void **arrays;
    int64_t count, capacity;
};

void *arena_take(struct arena *arena, int64_t count, size_t item_size);
#define ARENA_TAKE(arena, type, count) ((type *)arena_take(arena, count, sizeof(type)))

/* Returns whether every array was had. */
bool arena_free(struct arena *arena);

#endif
