/*
 * Pictures that pack left in their files. Then `image` is a list of names (see picture/picture_file.h), and the
 * commands that want pixels read the files. This is apart from filter.c so that only they link the decoders.
 */
#ifndef SEEP_CLI_PIXELS_H
#define SEEP_CLI_PIXELS_H

#include "cli/filter.h"

/* Is this record such a list? */
bool filter_links_pictures(const struct filter *io, const char *name);

#endif
