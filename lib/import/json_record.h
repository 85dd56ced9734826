/* One JSON value out of a longer text, parsed by jansson, with its numbers kept as they are spelled. */
#ifndef SEEP_IMPORT_JSON_RECORD_H
#define SEEP_IMPORT_JSON_RECORD_H

#include "text/splitter.h"

#include <jansson.h>

enum { MOST_JSON_DEPTH = 64, MOST_JSON_VALUES = MOST_CELLS }; /* in a record */

/* Move past white space. Here a text_place may stand anywhere in its line. */
void json_skip_space(struct text_place *place);

/* Just past the bracket that closes the one at `open`, or NULL if none does. */
const char *json_bracket_end(const char *open);

/*
 * Parse the value at `place` and move past it; or return NULL, with `place` on the line at fault. Every number comes as
 * a string, and so does an inner array of numbers, as "[0.1, 0.2]". Python's NaN is null. `scratch` may be used again.
 */
json_t *json_record_read(struct text_place *place, struct buffer *scratch, struct error *error);

#endif
