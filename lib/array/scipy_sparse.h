/* SciPy's sparse matrices, which a .npz file holds as several arrays: data, shape, format and some indices. */
#ifndef SEEP_ARRAY_SCIPY_SPARSE_H
#define SEEP_ARRAY_SCIPY_SPARSE_H

#include "array/archive.h"

/* Add a member for each such group. adj_data, adj_shape and their kin make `adj`; those of save_npz make `matrix`. */
bool scipy_sparse_list(struct archive *archive, struct error *error);

/* Load such a member, in any of the formats csr, csc, coo, bsr and dia. */
bool scipy_sparse_load(const struct archive *archive, const struct archive_entry *member, struct stored_array *out,
                       struct error *error);

#endif
