/* Sparse matrices from the loose forms that files allow: entries in any order, and repeated ones, which add up. */
#ifndef SEEP_ARRAY_ENTRIES_H
#define SEEP_ARRAY_ENTRIES_H

#include "matrix/graph.h"
#include "matrix/matrix.h"

/*
 * Refuse a sparse shape that is past the limits, or whose empty rows alone would fill far more memory than its entries.
 * Nothing else ties a sparse matrix's claimed size to the bytes of its file.
 */
bool entries_check_shape(int64_t rows, int64_t columns, int64_t entries, struct error *error);

/* Check m's starts and columns against the `stored` entries that it has room for, then put each row in order. */
bool entries_tidy(struct matrix *m, int64_t stored, struct error *error);

/* A float64 matrix from edges that lead from a row to a column, both in range. O(rows + entries log entries). */
bool entries_gather(const struct edge_list *list, int64_t rows, int64_t columns, struct matrix *out,
                    struct error *error);

#endif
