/* Warnings of mistakes that leave a file valid. They look at samples of the rows, so they cost little. */
#ifndef SEEP_PACK_SUSPICION_H
#define SEEP_PACK_SUSPICION_H

#include "frame/frame.h"
#include "pack/dataset.h"

/* Features that by their names or their values look like ids or labels. has_labels: a column of them is known. */
void suspect_columns(const struct frame *f, bool has_labels, const struct pack_options *how);

/* A feature that repeats the labels. */
bool suspect_labels(const struct dataset *data, struct error *error);

/* Names that differ only in case, accents or a full stop, or that spell one number. `what` is their plural noun. */
bool suspect_twins(const struct names *names, const char *what, struct error *error);

#endif
