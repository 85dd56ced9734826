/* An inverted index of the rare columns of a block of sparse rows: products cost only the entries that meet. */
#ifndef SEEP_SEARCH_POSTINGS_H
#define SEEP_SEARCH_POSTINGS_H

#include "base/memory.h"
#include "search/row_set.h"
#include "search/sketch.h"

struct posting {
    int32_t column, place;
    float value;
};

/* Columns share buckets by their low bits, so the index is no larger for a wider matrix. */
struct postings {
    int64_t buckets;
    int64_t *start;
    struct posting *entry;
    float *blank; /* for each place: INFINITY if the row has no common column, else 0 */
};

/* Room for any `rows` distinct rows of the space, which the arena owns. */
struct postings postings_take(struct arena *arena, const struct space *space, int64_t rows);

/* O(buckets + entries). */
void postings_fill(struct postings *index, const struct space *space, const struct sketch *sketch, struct row_set rows);

/*
 * Set extra[place], for `width` places, to -2 times the product of row i and that row over the rare columns.
 * With `bars_disjoint` it is INFINITY instead where that shows that the two share no column at all.
 */
void postings_multiply(const struct postings *index, const struct space *space, const struct sketch *sketch, int64_t i,
                       bool bars_disjoint, float *extra, int64_t width);

#endif
