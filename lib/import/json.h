/* JSON Lines and JSON arrays, as table text. seep-formats(5) gives the rules. */
#ifndef SEEP_IMPORT_JSON_H
#define SEEP_IMPORT_JSON_H

#include "text/input.h"

/* For decoded text. Lines of prose or of a table that merely begin with a bracket are not JSON. */
bool json_recognise(const char *text);

/*
 * Replace the text with CSV, in linear time and memory. With `may_be_map`, a lone object such as {"a7": "cat"} is two
 * columns, of its keys and its values, and not one row.
 */
bool json_convert(struct input *in, bool may_be_map, struct error *error);

#endif
