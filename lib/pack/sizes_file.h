/* How many rows each class has, from a table of label,count. */
#ifndef SEEP_PACK_SIZES_FILE_H
#define SEEP_PACK_SIZES_FILE_H

#include "matrix/names.h"

/*
 * Fill counts, which has a place for each class, with positive numbers; they need not be whole, nor sum to anything.
 * Fails on a class that the file lacks or repeats. A label that is not among the classes gets a notice.
 */
bool sizes_read(const char *path, const struct names *classes, double *counts, struct error *error);

#endif
