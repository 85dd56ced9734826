/* Pictures that pack left in their files, in a saved run or among the new rows. */
#ifndef SEEP_EXTEND_LINKED_PICTURES_H
#define SEEP_EXTEND_LINKED_PICTURES_H

#include "matrix/fit.h"
#include "stream/bundle.h"

/*
 * If the bundle's `image` is a list of files, read them into it. Large ones are reduced if that is all that the steps
 * of `fit`, which may be NULL, need.
 */
bool bundle_read_pictures(struct bundle *bundle, const struct fit *fit, struct error *error);

#endif
