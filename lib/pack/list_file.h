/* Files that hold one text for each row, in order: a vector in an array format, or one text a line. */
#ifndef SEEP_PACK_LIST_FILE_H
#define SEEP_PACK_LIST_FILE_H

#include "pack/source.h"
#include "table/table.h"

enum { ANY_COUNT = -1 };

/*
 * Read a loaded source into an empty list. Blank lines are empty texts if keep_blanks is set.
 * `expected`, unless it is ANY_COUNT, only helps to tell a header and blank lines at the end; the caller checks it.
 */
bool list_read(struct source *source, int64_t expected, bool keep_blanks, struct names *list, struct error *error);

/* Append a column of a table. */
bool list_read_column(struct table *t, int64_t column, struct names *list, struct error *error);

/* Ids, all different: such a list, or the `id` column of a table. */
bool ids_read(const char *word, const char *encoding, int64_t rows, struct names *ids, struct error *error);

#endif
