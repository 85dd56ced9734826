/* The shards of extend. Each holds `part` and the answers for its rows, with their ids and given labels. */
#ifndef SEEP_SHARD_EXTEND_SHARD_H
#define SEEP_SHARD_EXTEND_SHARD_H

#include "extend/batches.h"
#include "shard/shard_set.h"

/* `part` has its index, count and options, and gets the rest from the job. */
bool extend_shard_write(const struct extend_job *job, struct part *part, struct writer *writer, struct error *error);

bool shards_hold_answers(const struct shard_set *set);

/* The answers of shards that hold them. It borrows the set. */
struct answer_source shards_as_answers(struct shard_set *set);

/* A stream of the rows' ids, labels, scores and novelty, in constant memory. */
bool stitch_answers(struct shard_set *set, struct writer *writer, struct error *error);

#endif
