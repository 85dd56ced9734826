/* AnnData's .h5ad files, as anndata 0.7 and later write them. Messages leave the file's name to the caller. */
#ifndef SEEP_SINGLECELL_ANNDATA_H
#define SEEP_SINGLECELL_ANNDATA_H

#include "singlecell/assay.h"
#include "singlecell/hdf5_file.h"

/* X, or the member: layers/NAME, obsm/NAME, obsp/NAME or raw. */
bool anndata_read(struct hdf5_file *file, const struct assay_request *request, struct assay *out, struct error *error);

/* Only the cells, and the labels if a column is named. */
bool anndata_read_obs(struct hdf5_file *file, const struct assay_request *request, struct assay *out,
                      struct error *error);

#endif
