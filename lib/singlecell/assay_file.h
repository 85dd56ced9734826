/* Reading a single-cell file of any kind. `in` has a path, or else all the bytes. Messages name the file. */
#ifndef SEEP_SINGLECELL_ASSAY_FILE_H
#define SEEP_SINGLECELL_ASSAY_FILE_H

#include "array/array.h"
#include "singlecell/assay.h"

/* Does it open like an HDF5 file? MATLAB's do not. */
bool assay_recognise(const struct input *in);

/* Read such a file or a 10x folder. Memory is that of the result, or twice that if it is stored by gene. */
bool assay_read(const struct input *in, const struct assay_request *request, struct assay *out, struct error *error);

/* As array_read, for a member of obsp. */
bool assay_read_graph(struct input *in, const struct array_request *request, struct array *out, struct error *error);

/* Replace an .h5ad file by one column of its obs, as the CSV text of ids and labels. */
bool assay_obs_as_table(struct input *in, const char *column, struct error *error);

#endif
