/* `pack --add`: a saved run's rows and answers, followed by new rows. */
#ifndef SEEP_EXTEND_ADD_ROWS_H
#define SEEP_EXTEND_ADD_ROWS_H

#include "pack/dataset.h"

/*
 * `data` has the features of rows that were read like the run at how->like. Put the run's rows before them, with its
 * labels, and read the label files for them all. What the filters made of the run is left out, but where they scaled X
 * in place, the new rows are scaled alike. Linear.
 */
bool dataset_add_to_run(struct dataset *data, const struct pack_options *how, struct error *error);

#endif
