/* The changes made since the server began, so that they can be undone, last first. Start from {0}. */
#ifndef SEEP_REVIEW_HISTORY_H
#define SEEP_REVIEW_HISTORY_H

#include "review/ledger.h"

#include <jansson.h>

struct history_step {
    struct change *back;
    int64_t count;
    json_t *summary; /* for the page; its "step" is a serial number */
};

struct history {
    struct history_step *steps;
    int64_t count, capacity, serial;
};

/* Commit the changes to the ledger as one step. The summary is taken over, even on failure. */
bool history_commit(struct history *history, struct ledger *ledger, const struct change *changes, int64_t count,
                    json_t *summary, struct error *error);

/* The summary of the step that would be undone, borrowed; or NULL. */
json_t *history_last(const struct history *history);

/* There must be a step. */
bool history_undo(struct history *history, struct ledger *ledger, struct error *error);

/* Forget the steps. Serial numbers go on. */
void history_clear(struct history *history);

#endif
