/* The rows of several arrays, one after another. */
#ifndef SEEP_ARRAY_STACK_H
#define SEEP_ARRAY_STACK_H

#include "array/array.h"

/*
 * Move all the parts into the first. They are all images or all matrices; the result is sparse if any part is, and
 * has a type that holds every value. If only some have labels, the other rows get empty ones.
 * names has each part's file, for messages. Linear.
 */
bool stack_arrays(struct array *parts, const char *const *names, int64_t count, struct error *error);

/* A svmlight file that never names column 0 was read as counting from 1; make it count from 0. */
void array_count_from_zero(struct array *array);

#endif
