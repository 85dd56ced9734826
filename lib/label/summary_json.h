/* The summary of a run for other programs. seep-unpack(1) gives the keys. */
#ifndef SEEP_LABEL_SUMMARY_JSON_H
#define SEEP_LABEL_SUMMARY_JSON_H

#include "label/outcome.h"

#include <stdio.h>

bool summary_write_json(FILE *out, const struct outcome *outcome, struct error *error);

#endif
