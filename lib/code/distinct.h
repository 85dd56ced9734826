/* A matrix without its repeated rows. A repeat would be its twin's whole code, and cut the pair off from the rest. */
#ifndef SEEP_CODE_DISTINCT_H
#define SEEP_CODE_DISTINCT_H

#include "matrix/matrix.h"

struct distinct {
    struct matrix rows; /* the first of each kind, in order, in a working type */
    int64_t *source;    /* the row that each of those was */
    int32_t *original;  /* for each row of the input, the first of its kind, or -1 if it is left out */
};

/*
 * With by_direction, rows are of a kind when their unit vectors agree in single precision, and zero rows are left out.
 * Otherwise they must be equal. O(entries).
 */
bool distinct_rows(const struct matrix *m, bool by_direction, struct distinct *out, struct error *error);
void distinct_free(struct distinct *d);

#endif
