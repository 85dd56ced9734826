/* Writing NumPy's .npy format. A failed write shows in ferror(out). */
#ifndef SEEP_EXPORT_NPY_WRITE_H
#define SEEP_EXPORT_NPY_WRITE_H

#include "matrix/matrix.h"
#include "matrix/names.h"

#include <stdio.h>

struct npy_shape {
    int axes;
    int64_t size[4];
};

/* m's values, row after row and dense, as an array of this shape. */
bool npy_write_matrix(FILE *out, const struct matrix *m, struct npy_shape shape, struct error *error);

/* An array of Unicode strings: names[chosen[i]], with "" for a negative choice; or all the names if chosen is NULL. */
bool npy_write_texts(FILE *out, const struct names *names, const int32_t *chosen, struct npy_shape shape,
                     struct error *error);

#endif
