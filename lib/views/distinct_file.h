/* Dropping or restoring the copies of a stream, whose matrices go from its file to the output a block at a time. */
#ifndef SEEP_VIEWS_DISTINCT_FILE_H
#define SEEP_VIEWS_DISTINCT_FILE_H

#include "stream/bundle.h"
#include "stream/stream_file.h"

struct distinct_file {
    struct stream_file file;
    struct bundle bundle; /* the result, in which a record that is still in the file has no value */
    int64_t *taken;       /* the file's row for each of the result's; NULL if they are the same */
};

/* The path is as for stream_file_open. It can be closed after a failure too. */
bool distinct_file_open(struct distinct_file *job, const char *path, bool restores, struct error *error);
bool distinct_file_write(const struct distinct_file *job, struct writer *writer, struct error *error);
void distinct_file_close(struct distinct_file *job);

#endif
