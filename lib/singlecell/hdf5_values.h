/* Lists and matrices from an HDF5 file, read a block at a time. The caller frees the result, even after a failure. */
#ifndef SEEP_SINGLECELL_HDF5_VALUES_H
#define SEEP_SINGLECELL_HDF5_VALUES_H

#include "singlecell/hdf5_file.h"

enum { ANY_LENGTH = -1 };

/* A vector of texts, numbers or Booleans, of the given length. Numbers are spelled out, and NaN is "". */
bool hdf5_read_names(struct hdf5_file *file, const char *path, int64_t length, struct names *out, struct error *error);

/* A vector of exactly `length` integers, from malloc. */
bool hdf5_read_integers(struct hdf5_file *file, const char *path, int64_t length, int64_t **out, struct error *error);

/* A dataset of two axes, in the narrowest type that holds it exactly. It comes out sparse if it is mostly zeros. */
bool hdf5_read_dense(struct hdf5_file *file, const char *path, struct matrix *out, struct error *error);

/* Compressed rows from a group's data, indices and indptr, likewise narrowed. */
bool hdf5_read_compressed(struct hdf5_file *file, const char *group, int64_t rows, int64_t columns, struct matrix *out,
                          struct error *error);

#endif
