/* The user's own table with the predictions in further columns. seep-unpack(1) gives the rules. */
#ifndef SEEP_ROWS_APPEND_H
#define SEEP_ROWS_APPEND_H

#include "export/export.h"
#include "rows/rows.h"

/* f has one trial, and y may be NULL. Linear. A failed write shows in ferror(out). */
bool append_predictions(FILE *out, struct rows *rows, const struct scores *f, const struct labels *y,
                        const struct prediction_options *how, struct error *error);

#endif
