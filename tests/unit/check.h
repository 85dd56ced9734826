/* Checks for unit tests. The first that fails ends the program, with its place. */
#ifndef SEEP_TESTS_CHECK_H
#define SEEP_TESTS_CHECK_H

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline _Noreturn void check_failed(const char *file, int line, const char *what, const char *detail)
{
    fprintf(stderr, "%s:%d: %s %s\n", file, line, what, detail);
    _Exit(EXIT_FAILURE);
}

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition, "does not hold"))

/* End a case: the checks since the last one count as one test. */
static inline void passed(const char *name)
{
    printf("ok %s\n", name);
    fflush(stdout);
}

/* For a call that takes &error. */
#define CHECK_OK(call) ((call) ? (void)0 : check_failed(__FILE__, __LINE__, #call, error.text))
#define CHECK_FAILS(call, part_of_message)                                                                             \
    (!(call) && strstr(error.text, part_of_message)                                                                    \
         ? (void)0                                                                                                     \
         : check_failed(__FILE__, __LINE__, #call, "does not fail with " #part_of_message))

static inline void check_near(const char *file, int line, const char *what, double a, double b, double tolerance)
{
    char detail[96];
    if (fabs(a - b) <= tolerance)
        return;
    snprintf(detail, sizeof detail, "is %.17g, not %.17g", a, b);
    check_failed(file, line, what, detail);
}

#define CHECK_NEAR(actual, expected, tolerance) check_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)

#endif
