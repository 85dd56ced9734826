/* The names that a user may give a record. */
#ifndef SEEP_CLI_RECORD_NAME_H
#define SEEP_CLI_RECORD_NAME_H

#include "stream/record.h"

/* Fails if the name is malformed, is kept for something else, or is that of another type of record in `contents`. */
bool record_name_check(const struct contents *contents, const char *name, const struct record_type *type,
                       struct error *error);

#endif
