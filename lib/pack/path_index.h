/* Finding a row whose id is the path of a file, however that path is typed. */
#ifndef SEEP_PACK_PATH_INDEX_H
#define SEEP_PACK_PATH_INDEX_H

#include "matrix/names.h"
#include "text/cell.h"

/* Start from {.ids = ...}; the rest is built when it is first needed, in O(n log n). */
struct path_index {
    const struct names *ids;
    struct names keys; /* each id's components, last first */
    int64_t *order;    /* the rows, by key */
    struct file_identity *files;
    int64_t file_count;
};

/* Does it end like the name of a file, in a point and a letter? */
bool path_has_extension(struct cell path);

/*
 * The row whose path ends in this one, or is the end of it, or names the same file on disk; else -1.
 * Fails if several do.
 */
bool path_index_find(struct path_index *index, struct cell path, int64_t *row, struct error *error);

void path_index_free(struct path_index *index);

#endif
