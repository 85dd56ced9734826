/*
 * Labels for new rows, by a saved run's learners and a vote of its nearest rows. Each answer is independent of the
 * other new rows.
 */
#ifndef SEEP_EXTEND_EXTEND_H
#define SEEP_EXTEND_EXTEND_H

#include "extend/answers.h"
#include "extend/novelty.h"
#include "extend/saved_run.h"

/* All that is worked out once from the saved run, which it borrows. */
struct extension {
    const struct saved_run *run;
    struct space space; /* of the run's vectors */
    struct row_index *index;
    struct novelty novelty;
};

/* It must stay where it is, and can be closed after a failure too. */
bool extension_open(struct extension *extension, const struct saved_run *run, struct error *error);
void extension_close(struct extension *extension);

/*
 * Fill in f and novel. `rows` is as saved_run_adopt left it. Any labels that the rows came with are in out->y, and are
 * renumbered to f's classes, which are the run's and then any others of their own.
 */
bool extend_labels(const struct extension *extension, struct bundle *rows, struct answers *out, struct error *error);

#endif
