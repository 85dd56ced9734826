/* What 10x Genomics' Cell Ranger writes, in the layouts of its versions 2 and 3. The cells are the file's columns. */
#ifndef SEEP_SINGLECELL_TENX_H
#define SEEP_SINGLECELL_TENX_H

#include "singlecell/assay.h"

struct hdf5_file;

/* tenx.c: the .h5 file. Version 2 has a group for each genome, of which `genome` names one; it may be NULL. */
bool tenx_read_hdf5(struct hdf5_file *file, const char *genome, struct assay *out, struct error *error);

/* Antibody counts, guides and peaks are on other scales than genes, so they go if there are genes. */
bool tenx_keep_genes(struct assay *assay, const struct names *feature_types, struct error *error);

/* tenx_folder.c: a folder of matrix.mtx, barcodes.tsv and features.tsv or genes.tsv, which may be gzipped. */
bool tenx_is_folder(const char *path);
bool tenx_read_folder(const char *path, struct assay *out, struct error *error);

#endif
