/* Known labels, gathered a row at a time from wherever the user has them. */
#ifndef SEEP_PACK_LABELLER_H
#define SEEP_PACK_LABELLER_H

#include "pack/dataset.h"
#include "pack/id_lookup.h"

/* Start from {.how = ..., .roster = ..., .y = a single trial without classes}. */
struct labeller {
    const struct pack_options *how;
    const struct roster *roster;
    struct labels *y;
    struct name_index index;
    int64_t next_row; /* for lists of labels, which follow one another */
};

/* Does the text say that a row's label is unknown? */
bool labeller_skips(const struct labeller *l, struct cell label);

/* Fails if the row has another label already. */
bool labeller_set(struct labeller *l, int64_t row, struct cell label, struct error *error);

/* Label the rows from `first` on. The list must not run past the last. */
bool labeller_set_list(struct labeller *l, int64_t first, const struct names *list, struct error *error);

/* label_file.c: read one of several label files, in any of the forms of seep-formats(5). */
bool labeller_read(struct labeller *l, const char *word, bool is_last, struct error *error);

/* Sort the classes, and warn of those that look like mistakes. */
bool labeller_finish(struct labeller *l, struct error *error);

#endif
