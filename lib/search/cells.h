/* Dense rows split into small cells by k-means, so that a search can look only where the neighbours are. */
#ifndef SEEP_SEARCH_CELLS_H
#define SEEP_SEARCH_CELLS_H

#include "search/panels.h"

enum { USUAL_CELL = 256, LARGEST_CELL = 1024 };

struct cells {
    const struct kernels *kernels;
    const struct sketch *sketch; /* of the rows */
    int64_t count;
    int64_t *start; /* cell c holds order[start[c] .. start[c + 1]), ascending; none is empty */
    int32_t *order;
    int32_t *cell_of; /* each row's */
    struct sketch centres;
};

/* The same cells on any number of threads. Nearly linear in the rows. */
bool cells_make(struct cells *cells, const struct kernels *kernels, const struct sketch *sketch, int64_t seed,
                struct error *error);
void cells_free(struct cells *cells);

static inline struct row_set cells_rows(const struct cells *cells, int64_t c)
{
    return (struct row_set){.count = cells->start[c + 1] - cells->start[c], .list = cells->order + cells->start[c]};
}

/* Ranks centres for a row, looking only at those near the centre of its cell. */
struct centre_index {
    const struct cells *cells;
    const struct sketch *centres;
    int64_t reach;         /* how many it looks at */
    int32_t *near;         /* which, for each cell */
    struct panels *panels; /* each thread's scratch */
    struct hits *hits;
};

/* The arena owns the finder's arrays. O(cells x centres). */
struct centre_index centre_index_take(struct arena *arena, const struct cells *cells, const struct sketch *centres,
                                      int64_t reach);

/* The `wanted` nearest centres of each row: the nearest, then the rest in any order. List a cell's rows together. */
void centre_index_find(const struct centre_index *centre_index, struct row_set rows, int64_t wanted, int32_t *found);

#endif
