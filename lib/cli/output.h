/* A file that appears whole or not at all: it is written beside its place, and renamed when it is complete. */
#ifndef SEEP_CLI_OUTPUT_H
#define SEEP_CLI_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

struct output {
    FILE *file;
    const char *name;         /* for messages */
    char *temporary, *target; /* NULL for stdout, a pipe or a device, which are written directly */
};

/* A path of NULL or "-" is stdout. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Flush, wait until the bytes are on the disk, and close. The file is not replaced yet. */
bool output_close(struct output *output, struct error *error);

/* Close it if it is open, and rename. */
bool output_commit(struct output *output, struct error *error);

/* So that a new name outlasts a power cut. The file is whole either way, so this cannot fail. It spoils path. */
void sync_folder(char *path);

/* Leave the file as it was, and turn to stdout instead. */
void output_discard(struct output *output);

/* Remove every output that has not been committed. Safe in a signal handler. */
void outputs_abandon(void);

/* Arrange for that to happen on the signals that end a process, and for a closed pipe to end it in silence. */
void outputs_guard(void);

#endif
