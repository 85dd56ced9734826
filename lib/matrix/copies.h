/*
 * Groups of identical rows. first[i] is the lowest row of i's group. Start from zeros, which is one group of all the
 * rows; each call splits the groups wherever its record tells rows apart. O(entries) expected.
 */
#ifndef SEEP_MATRIX_COPIES_H
#define SEEP_MATRIX_COPIES_H

#include "matrix/images.h"

/* Numbers are compared, not their bytes: a stored zero, of either sign, is the same as none. */
bool copies_split_by_matrix(const struct matrix *m, int32_t *first, struct error *error);
bool copies_split_by_images(const struct images *images, int32_t *first, struct error *error);
bool copies_split_by_names(const struct names *names, int32_t *first, struct error *error);

/* For pictures left in their files: by what their notes say before the path, the checksum and size among it. */
bool copies_split_by_files(const struct names *files, int32_t *first, struct error *error);

/* List the first row of each group in `originals`, which has room for all the rows. Returns how many. */
int64_t copies_list_originals(const int32_t *first, int64_t rows, int64_t *originals);

#endif
