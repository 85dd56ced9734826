/* What a relay (relay.h) will load, make and drop, and in what order it will write. */
#ifndef SEEP_STREAM_RELAY_PLAN_H
#define SEEP_STREAM_RELAY_PLAN_H

#include "matrix/fit.h"
#include "stream/stored_matrix.h"

/* Writes all of a record, with its end. */
typedef bool record_maker(void *context, struct writer *writer, struct error *error);

struct relay_slot {
    void *value;
    record_maker *make; /* if set, it writes the record in place of the value */
    void *context;
    struct writer *spool;
    int64_t rows_written;
    bool has_head;
    struct stored_matrix stored;
    record_set more_parents, fewer_parents; /* of a made record, than the records that the command needs */
};

struct relay {
    struct reader *reader; /* NULL if there is no input */
    struct writer *writer; /* NULL if there is no output */
    struct contents all;   /* the input's records, then the made ones */
    int64_t inputs;
    struct relay_slot slots[MOST_RECORDS];
    record_set loaded, parents, dropped, in_blocks, complete;

    int64_t order[MOST_RECORDS], outputs, turn; /* the output, and how far it has got */
    int64_t next_input;
    int64_t streamed; /* the place of the input read in blocks, or -1 */
    struct block_cursor cursor;
    bool input_ended;
    uint32_t digest; /* of the input, as far as the last record needed */

    int64_t fit; /* the place of the made fit, or -1 */
    char fit_from[NAME_SIZE], fit_to[NAME_SIZE];
};

/* The place of a record in the input, or -1. */
int64_t relay_find(const struct relay *relay, const char *name);

/* Each returns the value, owned by the relay, or NULL. A loaded one is filled by relay_read or relay_next_block. */
void *relay_loads(struct relay *relay, const char *name, const struct record_type *type, bool in_blocks,
                  struct error *error);
void *relay_makes(struct relay *relay, const char *name, const struct record_type *type, enum row_axes axes,
                  bool in_blocks, struct error *error);
struct fit *relay_makes_fit(struct relay *relay, const char *from, const char *to, struct error *error);

/* A matrix that relay_read loads only if it is short, and otherwise copies to a temporary file. NULL on failure. */
struct stored_matrix *relay_stores(struct relay *relay, const char *name, struct error *error);

/* Leave a record and its descendants out of the output. */
void relay_drops(struct relay *relay, const char *name);

/* The place of the last input that must be read before the command can work, or -1. */
int64_t relay_last_needed(const struct relay *relay);

/* Fill in `order`, with a new history first. */
bool relay_plan_output(struct relay *relay, struct error *error);

#endif
