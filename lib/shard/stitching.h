/* From a job's shards to the stream of an unsharded run. */
#ifndef SEEP_SHARD_STITCHING_H
#define SEEP_SHARD_STITCHING_H

#include "shard/shard_set.h"

/* Copy shard 1, with the whole record in place of its part. Only a graph, and vectors to connect it by, are held. */
bool stitch_shards(struct shard_set *set, struct writer *writer, struct error *error);

#endif
