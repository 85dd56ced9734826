/*
 * One of seep's commands, run without a shell on a scratch file. Unlike a pipeline, several may run at once on
 * different threads, and what the command says on failing is kept for the page.
 */
#ifndef SEEP_REVIEW_CALL_H
#define SEEP_REVIEW_CALL_H

#include "base/error.h"

#include <stdatomic.h>

/* The name under which the command finds the second file. */
#define CALL_SECOND_FILE "/dev/fd/3"

enum { MOST_CALL_WORDS = 12 };

struct call {
    const char *words[MOST_CALL_WORDS]; /* the command and its arguments, up to a NULL */
    int input, second;                  /* scratch files; second may be 0 for none */
    const atomic_bool *stop;            /* once it is set, the command is killed */
};

/* A scratch file with the command's output, or -1. */
int call_run(const struct call *call, struct error *error);

#endif
