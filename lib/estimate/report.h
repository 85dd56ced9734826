/* All that `estimate` says of a run, as text or JSON. */
#ifndef SEEP_ESTIMATE_REPORT_H
#define SEEP_ESTIMATE_REPORT_H

#include "estimate/estimate.h"

#include <stdio.h>

/* Fails without a test case, or without an inferred row. */
bool estimate_report(FILE *out, bool as_json, const struct run_records *run, const struct evidence *evidence,
                     struct error *error);

/* As "87% (83% to 91%)". */
struct accuracy_text {
    char text[64];
};
struct accuracy_text accuracy_text(const struct accuracy *accuracy);

/* The members accuracy, low and high of a JSON object, in percent; null if there is no row. */
void accuracy_write_json(FILE *out, const struct accuracy *accuracy);

#endif
