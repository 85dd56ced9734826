/*
 * The rows of least estimated cost that each row of a batch has met. The estimates order the rows almost as the true
 * costs do, so exact sums are needed only for these few, at the end; and those show whether the order was good enough.
 */
#ifndef SEEP_KNN_SHORTLIST_H
#define SEEP_KNN_SHORTLIST_H

#include "knn/neighbours.h"
#include "search/cells.h"

struct shortlists {
    const struct space *space;
    const struct cells *cells;
    int64_t most_at_risk; /* neighbours that rounding may put in doubt; far fewer than half are in fact wrong */
    int64_t length;       /* of a finished list; each has room for twice this */
    uint64_t *hit;        /* whose positions are in cells->order, until the list is finished */
    int32_t *count;
    float *limit;
    double *similarity; /* these two: of one list */
    int32_t *index;
    struct hits scratch;
};

/* For one thread and batches of up to `rows`. The arena owns the arrays. */
struct shortlists shortlists_take(struct arena *arena, const struct space *space, const struct cells *cells,
                                  int64_t rows, int64_t k, double recall);
void shortlists_clear(struct shortlists *lists, int64_t rows);

/* Let the rows of `batch` at the places `queries` meet those of a cell, which are in `panels`. */
void shortlists_meet(struct shortlists *lists, struct row_set batch, struct row_set queries, int64_t cell,
                     const struct panels *panels);

/*
 * Fill in the heaps of the batch's rows. Where rounding may have hidden too many, the heap is left empty and the
 * row's place in the batch is added to `doubtful`. Returns how many such there are.
 */
int64_t shortlists_settle(struct shortlists *lists, struct row_set batch, struct neighbours *heaps, int32_t *doubtful);

#endif
