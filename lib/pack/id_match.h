/* Finding the row that a label file means, when its id is a path typed another way or a number that was damaged. */
#ifndef SEEP_PACK_ID_MATCH_H
#define SEEP_PACK_ID_MATCH_H

#include "pack/id_lookup.h"
#include "pack/path_index.h"

struct id_matcher {
    const struct id_lookup *lookup;
    bool is_exact;        /* match nothing but the id as it is written */
    bool has_fragile_ids; /* that a spreadsheet would change */
    struct path_index paths;
    struct path_index skipped;  /* the pictures that an earlier pack left out; its ids may be NULL */
    struct numeric_id *numbers; /* by value; sorted when they are first needed */
    int64_t number_count;
};

struct id_matcher id_matcher_start(const struct id_lookup *lookup, bool is_exact);
void id_matcher_free(struct id_matcher *m);

/* What one id shows of its file. A fragile id, such as 007, that is in the data shows that the file is intact. */
enum id_state { ID_ORDINARY, ID_INTACT, ID_DAMAGED };
enum id_state id_matcher_state(const struct id_matcher *m, struct cell id);

/*
 * Fails, naming the cause, unless exactly one row can be meant.
 * Unless the file is intact, that includes an id that is one row's, but is also what another's would become.
 */
bool id_matcher_find(struct id_matcher *m, struct cell id, bool is_intact, int64_t *row, struct error *error);

/* Does the id mean one of the skipped pictures? Fails if it could as well mean a row. */
bool id_matcher_is_skipped(struct id_matcher *m, struct cell id, bool *is_skipped, struct error *error);

#endif
