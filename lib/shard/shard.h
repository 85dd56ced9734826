/*
 * --shard I/N, for a command whose work splits by rows. The same calls serve a run without it, which has every row.
 *
 *     struct shard shard = {0};                         with OPTION_SHARD(&shard) in the table
 *     struct filter *io = shard_open(&shard, command);  in place of filter_start
 *     shard_makes_graph(&shard, MERGE_HALF_SUM);        in place of filter_makes_graph
 *     filter_read(io);
 *     add_edges(shard.first, shard.rows, &shard.edges);
 *     return shard_finish(&shard);                      in place of filter_finish
 *
 * Only shard 1 forwards the input's other records, so that stitch can give the stream of an unsharded run.
 */
#ifndef SEEP_SHARD_SHARD_H
#define SEEP_SHARD_SHARD_H

#include "cli/filter.h"
#include "matrix/part.h"

struct shard {
    const char *option;
    uint32_t other_input; /* a digest of anything that the command reads besides its stream */

    struct filter *io;
    int64_t index, count;
    int64_t first, rows;    /* the rows to work on */
    struct edge_list edges; /* from those rows, for a graph */
    struct part *part;      /* NULL without --shard */
    const char *graph_name; /* W unless the command changes it */
    struct graph *graph;
    enum merge merge;
};

#define OPTION_SHARD(shard)                                                                                            \
    OPTION_TEXT(0, "shard", &(shard)->option, "I/N", "do part I of N, from 1, for stitch to join")

struct filter *shard_open(struct shard *shard, struct command *command);

/* For a command that writes its shards itself: set `index` and `count`; and later, for so many rows, the range. */
void shard_parse(struct shard *shard, const struct command *command);
void shard_find_rows(struct shard *shard, int64_t all_rows);

/* Declare one of these. The second is filter_makes_blocks, to be given only the shard's rows. */
void shard_makes_graph(struct shard *shard, enum merge merge);
void *shard_makes_blocks(struct shard *shard, const char *name, const struct record_type *type);

static inline bool shard_has_row(const struct shard *shard, int64_t row)
{
    return row >= shard->first && row < shard->first + shard->rows;
}

/* Every block of the input must have been read. Returns the exit status. */
int shard_finish(struct shard *shard);

#endif
