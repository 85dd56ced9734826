/*
 * What stands for each row: the run's labels, and then the answers file's lines, read as pack reads them.
 * A change is written to the file and read back from there, so the two cannot differ.
 */
#ifndef SEEP_REVIEW_LEDGER_H
#define SEEP_REVIEW_LEDGER_H

#include "pack/id_lookup.h"
#include "pack/labeller.h"
#include "review/answers_file.h"

struct standing {
    int32_t label;     /* a class, or UNKNOWN */
    int32_t asked;     /* ASKED_PICKED and so on, or UNKNOWN */
    int32_t turn;      /* which of the file's answers came last for this row, from 1; or 0 */
    bool is_confirmed; /* the same label was given again */
};

struct change {
    int64_t row;
    struct standing to;
};

/* Start from {ids, y, asked}, which are borrowed. The last two may be NULL. */
struct ledger {
    const struct id_lookup *ids;
    const struct labels *y, *asked;
    struct answers_file file;
    struct standing *rows;
    struct names classes; /* only grows, so some may have no row */
    struct name_index index;
    int32_t turns;
    int64_t revision; /* rises with every change */
};

bool ledger_open(struct ledger *ledger, const char *path, struct error *error);

/* Read the file again if another program has changed it, and say whether one had. */
bool ledger_refresh(struct ledger *ledger, bool *has_changed, struct error *error);

/* The number of a class, which may be new. */
bool ledger_class(struct ledger *ledger, const char *name, int32_t *class, struct error *error);

/* The same, or UNKNOWN if it is new or name is NULL. */
int32_t ledger_find_class(const struct ledger *ledger, const char *name);

/* Make all of the changes, each to a row of its own, or none. */
bool ledger_commit(struct ledger *ledger, const struct change *changes, int64_t count, struct error *error);

/* Is the row neither labelled nor skipped? */
static inline bool ledger_is_open(const struct ledger *ledger, int64_t row)
{
    return ledger->rows[row].label == UNKNOWN && ledger->rows[row].asked != ASKED_SKIPPED;
}

/* The row whose id seep wrote into this cell. */
bool find_written_id(const struct id_lookup *ids, struct cell id, int64_t *row, struct error *error);

void ledger_free(struct ledger *ledger);

#endif
