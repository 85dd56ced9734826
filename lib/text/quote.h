/* Users' text, written so that it stays text. A failed write shows in ferror(out). */
#ifndef SEEP_TEXT_QUOTE_H
#define SEEP_TEXT_QUOTE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/*
 * Write one cell of a CSV or TSV file, in quotes if it needs them. Text that a spreadsheet would
 * run as a formula gets an apostrophe before it, which seep's readers take off again.
 */
void quote_cell(FILE *out, const char *text);

/* The same, with the apostrophe only under QUOTE_GUARD. */
enum { QUOTE_GUARD = 1, QUOTE_ALWAYS = 2 };
void quote_cell_as(FILE *out, const char *text, int how);

/* Do these length bytes start with an apostrophe that quote_cell would have put there? */
bool quote_is_guarded(const char *text, int64_t length);

/* Write UTF-8 text as a JSON string, with its quotes. */
void quote_json(FILE *out, const char *text);

#endif
