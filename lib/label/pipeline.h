/*
 * A plan's stages, joined by pipes and run without a shell. They share this process's stderr.
 * When one fails the others are killed before they can see their input end, so only the real error is shown.
 */
#ifndef SEEP_LABEL_PIPELINE_H
#define SEEP_LABEL_PIPELINE_H

#include "tune/plan.h"

#include <pthread.h>
#include <sys/types.h>

struct process {
    pid_t pid; /* 0 once it has ended */
    int held;  /* our copy of its output, closed once it has ended and, if it failed, the others have been killed */
};

/* Start from {plan, flag}. */
struct pipeline {
    const struct plan *plan;
    const char *flag; /* for every stage, such as -v; or NULL */
    struct process processes[MOST_STAGES];
    pthread_t watcher;
    const struct names *failed; /* the first stage that did */
    int status;                 /* that one's, from wait */
};

/* Start the stages. The descriptors stay the caller's, who should close `output` if it is a pipe. */
bool pipeline_start(struct pipeline *pipeline, int input, int output, struct error *error);

/*
 * Wait for all of them. The result is an exit status: 0; or a stage's own, when it has said why and the message is
 * left empty; or 1 with a message. A stage that met a closed pipe has not failed.
 */
int pipeline_wait(struct pipeline *pipeline, struct error *error);

#endif
