/*
 * One pass from a stream to a stream: some records are loaded, some made, and the rest forwarded unopened.
 * Say what is loaded and made, then call relay_read, fill in the made values, and call relay_finish.
 *
 * A made record goes after everything that it needs, so forwarding takes constant memory. Only a record made block by
 * block beside one that is forwarded block by block must wait its turn, and it does so in a temporary file.
 */
#ifndef SEEP_STREAM_RELAY_H
#define SEEP_STREAM_RELAY_H

#include "stream/relay_plan.h"

/* Takes the reader and reads its contents; without one, the output has `rows` rows. */
bool relay_open(struct relay *relay, struct reader *reader, int64_t rows, struct error *error);
void relay_free(struct relay *relay);

/* Takes the writer, which may be NULL, and adds `history` to the stream's. Reads as far as it can without waiting. */
bool relay_read(struct relay *relay, struct writer *writer, const char *history, struct error *error);

/* Load the next block; after the last, cursor.at_end is set. */
bool relay_next_block(struct relay *relay, struct error *error);

/* Write the rows that a made value now holds. */
bool relay_put_block(struct relay *relay, const void *value, struct error *error);

bool relay_finish(struct relay *relay, struct error *error);

#endif
