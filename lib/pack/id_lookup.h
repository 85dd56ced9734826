/* Finding a row by the id that a user's file gives it. */
#ifndef SEEP_PACK_ID_LOOKUP_H
#define SEEP_PACK_ID_LOOKUP_H

#include "matrix/name_index.h"
#include "text/cell.h"
#include "text/number.h"

struct id_lookup {
    int64_t rows;
    const struct names *ids; /* empty if the rows are numbered from 1 */
    struct name_index index;
};

bool id_lookup_create(struct id_lookup *lookup, int64_t rows, const struct names *ids, struct error *error);
void id_lookup_free(struct id_lookup *lookup);

/* The row with this id, or -1. */
int64_t id_lookup_find(const struct id_lookup *lookup, struct cell id);

/* The same, but failing with a message that says what the ids are like. */
bool id_lookup_require(const struct id_lookup *lookup, struct cell id, int64_t *row, struct error *error);

/* That failure alone. */
bool id_lookup_refuse(const struct id_lookup *lookup, struct cell id, struct error *error);

/* Are the ids just the rows' numbers, from `first`? */
bool id_lookup_counts_from(const struct id_lookup *lookup, int64_t first);

/* An id as other programs write whole numbers, such as 3.0, becomes 3, in room. Any other is returned as it is. */
struct cell id_without_point(struct cell id, char room[NUMBER_SIZE]);

/* Fails, naming the rows, on an id that is empty or repeated. */
bool ids_check(const struct names *ids, struct error *error);

#endif
