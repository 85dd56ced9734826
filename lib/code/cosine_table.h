/* The cosine of every pair of rows, as a rows x rows array. For a few thousand rows it is the cheapest way to code. */
#ifndef SEEP_CODE_COSINE_TABLE_H
#define SEEP_CODE_COSINE_TABLE_H

#include "search/space.h"

/* The space is cosine. O(rows^2 columns). */
bool cosine_table_fill(const struct space *space, double *table, struct error *error);

/*
 * The k < rows nearest to row i, ascending, which is the quick order to read the table in. hits is scratch for a row.
 */
void cosine_table_nearest(const double *table, int64_t rows, int64_t i, int64_t k, uint64_t *hits, int32_t *nearest);

/*
 * Replace each row by the coefficients of that row's projection on the span of all the others.
 * Returns false, with the table spoiled, if the rows are nearly dependent. O(rows^3).
 */
bool cosine_table_project(double *table, int64_t rows);

#endif
