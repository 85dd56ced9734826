/* The rows as the user gave them, in the forms that the page takes. Any thread may ask. */
#ifndef SEEP_REVIEW_SHOWN_ROWS_H
#define SEEP_REVIEW_SHOWN_ROWS_H

#include "base/buffer.h"
#include "stream/contents.h"

#include <jansson.h>

struct shown_rows;

/* From the scratch file of a run with these contents. NULL, naming the file, if the data has moved or changed. */
struct shown_rows *shown_rows_open(int run, const struct contents *contents, struct error *error);

/* Give the card whichever of "text", "cells", "more" and "picture" the row has; or "trouble". */
void shown_rows_describe(struct shown_rows *s, int64_t row, bool in_full, json_t *card);

/* Add what a search should look through, a line for each part. */
bool shown_rows_add_text(struct shown_rows *s, int64_t row, struct buffer *text, struct error *error);

bool shown_rows_picture(struct shown_rows *s, int64_t row, int64_t pixels, struct buffer *png, struct error *error);

/* Is there a table for `label --append`? */
bool shown_rows_have_table(const struct shown_rows *s);

/* Accepts NULL. */
void shown_rows_free(struct shown_rows *s);

/* A JSON string of any bytes, such as a file's name. Those that are not UTF-8 become U+FFFD. */
json_t *json_text(const char *text);

#endif
