/*
 * A shard of knn. From a file that can be read twice, an exact one holds only its own rows and a block of the others.
 */
#ifndef SEEP_SHARD_KNN_SHARD_H
#define SEEP_SHARD_KNN_SHARD_H

#include "knn/knn.h"
#include "shard/shard.h"

/* Everything from shard_open on. `from` is as for filter_needs_vectors. Returns the exit status. */
int knn_shard(struct shard *shard, const struct knn_options *how, const char *from);

#endif
