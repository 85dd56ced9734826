/* Rows of a sketch, laid out for the filter kernels. */
#ifndef SEEP_SEARCH_PANELS_H
#define SEEP_SEARCH_PANELS_H

#include "base/memory.h"
#include "search/hit.h"
#include "search/row_set.h"
#include "search/sketch.h"

static inline int64_t panels_padded(int64_t rows)
{
    return ceil_div(rows, PANEL_ROWS) * PANEL_ROWS;
}

/* Room for so many rows, which the arena owns. */
struct panels panels_take(struct arena *arena, int64_t rows, int64_t words);
struct hits hits_take(struct arena *arena, int64_t rows);

/* The same for each thread. A thread works on a copy of its struct, which would share a cache line with others. */
struct panels *panels_take_for_threads(struct arena *arena, int64_t rows, int64_t words);
struct hits *hits_take_for_threads(struct arena *arena, int64_t rows);

/* A view of `rows` rows from `first`, both multiples of PANEL_ROWS. */
struct panels panels_slice(const struct panels *panels, int64_t first, int64_t rows);

/* Copy rows in, with limits that pass nothing. */
void panels_fill(struct panels *panels, const struct kernels *kernels, const struct sketch *sketch,
                 struct row_set rows);

/* The TILE_ROWS rows from place `from`, or what is left, with limits that pass everything. Returns how many. */
int64_t tile_fill(struct tile *tile, const struct sketch *sketch, struct row_set rows, int64_t from);

/* Run the kernel that suits the sketch. */
void tile_filter(const struct kernels *kernels, const struct sketch *sketch, const struct tile *tile,
                 const struct panels *panels, struct hits *hits);

#endif
