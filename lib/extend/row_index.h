/*
 * The nearest saved rows of any other row: an inverted file (Sivic and Zisserman, 2003) on the cells of lib/search,
 * whose centres are indexed in the same way when they are many. A row's list depends on no other query and no thread.
 */
#ifndef SEEP_EXTEND_ROW_INDEX_H
#define SEEP_EXTEND_ROW_INDEX_H

#include "knn/neighbours.h"

enum { MOST_INDEX_NEIGHBOURS = 12 };

struct row_index;

/* It borrows the space, whose metric is cosine or Euclidean. Nearly linear in the rows. NULL on failure. */
struct row_index *row_index_build(const struct space *saved, struct error *error);
void row_index_free(struct row_index *index);

/*
 * Each query's k nearest, sorted, with exact similarities. Among few or sparse rows they are the true ones, and
 * otherwise about 19 in 20 are. k is at most the saved rows and MOST_INDEX_NEIGHBOURS. Ask for thousands at a time.
 */
bool row_index_search(const struct row_index *index, const struct matrix *queries, int64_t k, struct neighbours *out,
                      struct error *error);

#endif
