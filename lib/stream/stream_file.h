/* A stream in a file, whose records can be read in any order, side by side, and in part. */
#ifndef SEEP_STREAM_STREAM_FILE_H
#define SEEP_STREAM_STREAM_FILE_H

#include "stream/record.h"

struct stream_file {
    int fd;
    struct contents contents;
    int64_t first;               /* where the stream begins in the file */
    int64_t start[MOST_RECORDS]; /* and each record */
    uint32_t digest;             /* as the end record has it */
};

/*
 * NULL or "-" is standard input, and a pipe is copied to a temporary file. With `checks_all` every byte is checked now;
 * otherwise only the framing is, and the rest as it is read. Messages do not name the file.
 * It can be closed after a failure too.
 */
bool stream_file_open(struct stream_file *file, const char *path, bool checks_all, struct error *error);
void stream_file_close(struct stream_file *file);

/* A reader at the record in this place or, for -1, at the contents. NULL on failure. */
struct reader *stream_file_reader(const struct stream_file *file, int64_t place, struct error *error);

/* Read one whole record into an empty value. */
bool stream_file_load(const struct stream_file *file, int64_t place, void *value, struct error *error);

#endif
