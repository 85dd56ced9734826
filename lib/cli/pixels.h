/*
 * Pictures that pack left in their files. Then `image` is a list of names (see picture/picture_file.h), and a command
 * that wants pixels reads the files. This, with filter_needs_vectors, is apart so that no other links the decoders.
 */
#ifndef SEEP_CLI_PIXELS_H
#define SEEP_CLI_PIXELS_H

#include "cli/filter.h"

/* Is this record such a list? */
bool filter_links_pictures(const struct filter *io, const char *name);

/* The record `image`, which filter_read fills from the stream or from the files. */
const struct images *filter_needs_pixels(struct filter *io);

/* As filter_needs_vectors, for a command that only passes over the rows. Pixels are held whole. Once for a record. */
const struct stored_matrix *filter_stores_vectors(struct filter *io, const char *from);

#endif
