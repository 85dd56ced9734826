/* The features of a data set, from single-cell files. */
#ifndef SEEP_PACK_DATASET_CELLS_H
#define SEEP_PACK_DATASET_CELLS_H

#include "pack/dataset.h"

/* As dataset_read_features, when the first source is SOURCE_CELLS. The caller frees it. */
bool dataset_read_cells(struct dataset *data, struct source *first, char *const *words, const struct pack_options *how,
                        struct error *error);

/* Fail, since only one of two files is such a file. */
bool dataset_refuse_mixed_cells(const char *first, const char *second, struct error *error);

#endif
