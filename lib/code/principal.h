/* The leading principal axes of a matrix. It is centred implicitly, so a sparse one stays sparse. */
#ifndef SEEP_CODE_PRINCIPAL_H
#define SEEP_CODE_PRINCIPAL_H

#include "matrix/matrix.h"

/* Up to this many columns, the axes come from the covariance matrix however many are asked for. */
enum { PRINCIPAL_NARROW = 1024 };

struct principal {
    int64_t columns, count;
    double *mean;       /* of each column */
    double *eigenvalue; /* of the centred X'X: descending and positive */
    double *axis;       /* columns x count, with orthonormal columns */
};

/*
 * At most `most` axes: fewer if the centred rows span fewer, and none if they are all the same.
 * They come from the covariance matrix where that is cheaper, in O(rows columns^2), and otherwise from subspace
 * iteration (Halko, Martinsson and Tropp, 2011), in O(entries most), where the last of them are approximate.
 * Very many rows are stood in for by a seeded sample: 100,000, or 25,000 past PRINCIPAL_NARROW columns, or 256 an axis.
 */
bool principal_find(const struct matrix *x, int64_t most, int64_t seed, struct principal *out, struct error *error);
void principal_free(struct principal *principal);

/* out = (x - mean) map, for a map of x->columns x out->columns. The caller makes out: dense, float32 or float64. */
bool project_centred(const struct matrix *x, const double *mean, const double *map, struct matrix *out,
                     struct error *error);

#endif
