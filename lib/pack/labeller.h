/* Known labels, gathered a row at a time from wherever the user has them. */
#ifndef SEEP_PACK_LABELLER_H
#define SEEP_PACK_LABELLER_H

#include "pack/dataset.h"
#include "pack/id_match.h"

/* The classes of the record `asked`, in this order: how a row came to be asked. */
enum asked { ASKED_PICKED, ASKED_RANDOM, ASKED_SKIPPED, ASKED_KINDS };
extern const char *const asked_names[ASKED_KINDS];

struct labeller {
    const struct pack_options *how;
    const struct dataset *data;
    const struct matrix *x; /* the features, or NULL */
    struct id_matcher *ids;
    struct labels *y;
    struct labels *asked; /* NULL for the truth, whose files must agree and take nothing back */
    struct name_index index;
    struct names declared; /* classes that stand as they are typed */
    struct name_index declared_index;
    bool *is_new;     /* for each row: its label is not a saved one */
    int64_t next_row; /* for lists of labels, which follow one another */
    int64_t changed, taken_back;
};

/* Give l, whose first six fields are set, an empty y. It must be freed even if this fails. */
bool labeller_start(struct labeller *l, struct error *error);
void labeller_free(struct labeller *l);

/* An empty `asked`, or one with the marks of `saved`, which may be NULL. */
bool asked_create(struct labels *asked, int64_t rows, const struct labels *saved, bool clear_skips,
                  struct error *error);

/* The kind with this name, in either case, or UNKNOWN. */
int32_t asked_named(struct cell name);

/* Does the text say that a row's label is unknown? */
bool labeller_skips(const struct labeller *l, struct cell label);

/* Begin with the labels of a stream. */
bool labeller_set_saved(struct labeller *l, const struct labels *saved, struct error *error);

/* A later answer wins. An unknown label changes nothing. */
bool labeller_set(struct labeller *l, int64_t row, struct cell label, struct error *error);

/* Take a label for a class just as it is, as --class does. */
bool labeller_declare(struct labeller *l, struct cell label, struct error *error);

/* Label the rows from `first` on. The list must not run past the last. */
bool labeller_set_list(struct labeller *l, int64_t first, const struct names *list, struct error *error);

void labeller_take_back(struct labeller *l, int64_t row);

/* Record how a row was asked. A row that has an answer is not skipped, and one without was not answered. */
void labeller_mark(struct labeller *l, int64_t row, int32_t asked);

/* Merge spellings, towards those of `earlier`; sort the classes; and refuse those that are none. */
bool labeller_finish(struct labeller *l, const struct names *earlier, struct error *error);

#endif
