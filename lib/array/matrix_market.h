/* Matrix Market files that are too large to hold as text. */
#ifndef SEEP_ARRAY_MATRIX_MARKET_H
#define SEEP_ARRAY_MATRIX_MARKET_H

#include "matrix/matrix.h"

/*
 * The transpose of a sparse matrix of that shape, in the narrowest exact type, from a file that may be gzipped. It is
 * read a MiB at a time. Messages name the file. The caller frees `out`, even after a failure.
 */
bool matrix_market_read_columns(const char *path, int64_t rows, int64_t columns, struct matrix *out,
                                struct error *error);

#endif
