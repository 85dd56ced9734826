/* The directed edges from a range of rows, for a shard of knn. Joining them, and `connect`, are left to the caller. */
#ifndef SEEP_KNN_KNN_PART_H
#define SEEP_KNN_KNN_PART_H

#include "knn/knn.h"

/* With every row in memory. */
bool knn_part(const struct matrix *vectors, struct row_set rows, const struct knn_options *how, struct edge_list *edges,
              struct error *error);

/* The same, exactly, holding only the range's own rows. Set the first four fields and zero the rest. */
struct knn_stream {
    const struct knn_options *how;
    const struct matrix *own;
    int64_t first; /* the number of own's first row */
    struct edge_list *edges;
    struct neighbours lists;
};

/* Start, meet each of the other rows once, in blocks of thousands, and end. End after a failure too. */
bool knn_stream_start(struct knn_stream *stream, struct error *error);
bool knn_stream_meet(struct knn_stream *stream, const struct matrix *block, int64_t first, struct error *error);
bool knn_stream_end(struct knn_stream *stream, struct error *error);

#endif
