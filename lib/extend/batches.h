/* New rows from a stream, through a saved run, a batch at a time. */
#ifndef SEEP_EXTEND_BATCHES_H
#define SEEP_EXTEND_BATCHES_H

#include "extend/extend.h"
#include "stream/stream_file.h"

struct extend_job {
    const struct saved_run *run;
    const struct stream_file *input;
    int64_t first, rows; /* to answer for */
};

/*
 * Write the record of answers.h, and give notice of the rows that are novel or unreached. Memory does not grow with the
 * new rows, and the range changes no bit of an answer.
 */
bool extend_in_batches(const struct extend_job *job, struct writer *writer, struct error *error);

#endif
