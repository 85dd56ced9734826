/*
 * What the descriptor commands share: pictures or patches stream in, are described a batch at a time, and stream out.
 */
#ifndef SEEP_SHARD_DESCRIPTOR_JOB_H
#define SEEP_SHARD_DESCRIPTOR_JOB_H

#include "shard/shard.h"
#include "vision/descriptor.h"

struct descriptor_job {
    const struct descriptor *descriptor;
    const void *options;
    const char *from, *to; /* records, or NULL for the descriptor's own */
    int64_t width;         /* if set, the pictures are the rows of a matrix, this many pixels wide */
    struct shard shard;

    const struct names *ids;
    const struct names *files; /* if the pixels were left in them */
    const void *in;
    void *out;
    struct fit *fit;
};

/* --from, --to and --shard, for a command that makes vectors from pictures. */
#define DESCRIPTOR_JOB_OPTIONS(job)                                                                                    \
    OPTION_TEXT(0, "from", &(job)->from, "RECORD", "take the pictures from this record"), OPTION_TO(&(job)->to),       \
        OPTION_SHARD(&(job)->shard)

/* After shard_open: declare the records and call filter_read. */
void descriptor_job_start(struct descriptor_job *job);

/* Describe the shard's rows, record the step, and finish the filter. Returns the exit status. */
int descriptor_job_finish(struct descriptor_job *job);

#endif
