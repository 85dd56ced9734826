/* How far apart the numbers of two records are. */
#ifndef SEEP_STREAM_GAP_H
#define SEEP_STREAM_GAP_H

#include "base/buffer.h"
#include "matrix/matrix.h"

/* The widest gap between corresponding numbers, and the largest number, against which it is judged. */
struct gap {
    double widest, largest, a, b;
    int64_t row;
};

void gap_add(struct gap *gap, int64_t row, double a, double b);

/* Of two matrices with as many rows. Sparse rows cost their entries, and either may be dense. */
struct gap gap_of_values(const struct matrix *a, const struct matrix *b);

/* If the gap exceeds the tolerance, add a sentence about `what` to `difference`. */
void gap_report(const struct gap *gap, double tolerance, const char *what, struct buffer *difference);

#endif
