/* A vector in one cell: [0.1, 0.2] as JSON and Python write it, [0.1 0.2] as NumPy does, and their like. */
#ifndef SEEP_TEXT_VECTOR_CELL_H
#define SEEP_TEXT_VECTOR_CELL_H

#include <stdint.h>

enum { NOT_A_VECTOR = -1, VECTOR_CUT_SHORT = -2 };

/* Returns its length, or one of those. Up to `room` values are stored, with NaN for a missing one. */
int64_t vector_cell_read(const char *text, double *values, int64_t room);

#endif
