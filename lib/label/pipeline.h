/*
 * seep's own commands, joined by pipes and run without a shell. They share this process's stderr.
 * When one fails the others are killed before they can see their input end, so only the real error is shown.
 */
#ifndef SEEP_LABEL_PIPELINE_H
#define SEEP_LABEL_PIPELINE_H

#include "matrix/names.h"

#include <pthread.h>
#include <sys/types.h>

enum { MOST_STAGES = 16 };

struct stage {
    struct names words; /* the command's name, then its arguments */
    pid_t pid;          /* 0 once it has ended */
    int held;           /* our copy of its output, closed only when it has succeeded */
};

/* Start from {0}. */
struct pipeline {
    struct stage stages[MOST_STAGES];
    int count;
    bool is_verbose; /* give each -v */
    pthread_t watcher;
    const struct stage *failed; /* the first that did */
    int status;                 /* that one's, from wait */
};

/* Append a stage and return its words, for the caller to add arguments; or NULL. */
struct names *pipeline_add(struct pipeline *pipeline, const char *name, struct error *error);

/* Append the stages of a line such as "seep knn -k 5 | seep harmonic", in which nothing is quoted. */
bool pipeline_parse(struct pipeline *pipeline, const char *line, struct error *error);

/* Add the stages to a shell command line, after a "|" unless it is empty. */
void pipeline_spell(const struct pipeline *pipeline, struct buffer *line);

/* Start the stages. The descriptors stay the caller's, who should close `output` if it is a pipe. */
bool pipeline_start(struct pipeline *pipeline, int input, int output, struct error *error);

/*
 * Wait for all of them. The result is an exit status: 0; or a stage's own, when it has said why and the message is
 * left empty; or 1 with a message. A stage that met a closed pipe has not failed.
 */
int pipeline_wait(struct pipeline *pipeline, struct error *error);

void pipeline_free(struct pipeline *pipeline);

#endif
