/* The outputs of a job's shards, read to their ends and found to be all of one job, each once. */
#ifndef SEEP_SHARD_SHARD_SET_H
#define SEEP_SHARD_SHARD_SET_H

#include "matrix/part.h"
#include "stream/bundle.h"

struct shard_file {
    const char *path;
    struct writer *spool; /* a copy of it, if it cannot be read twice */
    int64_t all_rows;
    struct part part; /* without its edges */
};

struct shard_set {
    int64_t count;
    struct shard_file *file; /* in the order of their rows */
    struct edge_list edges;  /* of them all */
};

/* "-" is standard input. The message names any shard that is missing, repeated, cut or foreign. */
bool shard_set_read(struct shard_set *set, char *const *paths, int64_t count, struct error *error);
void shard_set_free(struct shard_set *set);

/* A reader that has read the file's contents again, or NULL. */
struct reader *shard_file_open(const struct shard_file *file, struct contents *contents, struct error *error);
void shard_file_close(struct reader *reader);

#endif
