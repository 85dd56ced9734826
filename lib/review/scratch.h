/* Private files in TMPDIR. They have no name, so nothing is left behind however the process ends. */
#ifndef SEEP_REVIEW_SCRATCH_H
#define SEEP_REVIEW_SCRATCH_H

#include "base/buffer.h"

/* Each gives a descriptor, or -1. */
int scratch_open(struct error *error);
int scratch_holding(const struct buffer *bytes, struct error *error);
int scratch_copy_of(const char *path, struct error *error);
int scratch_share(int fd, struct error *error); /* the same file, to be closed apart */

/* Accepts -1. */
void scratch_close(int fd);

/* A name by which this process can open the file again, with a position of its own. */
struct scratch_name {
    char text[32];
};
struct scratch_name scratch_name(int fd);

/* Add the whole of a file to the buffer, without moving its position. */
bool read_whole(int fd, struct buffer *bytes, struct error *error);

/* A failure leaves errno. */
bool write_whole(int fd, const char *bytes, int64_t size);

#endif
