/* Phrases that the record types' summaries share. */
#ifndef SEEP_STREAM_RECORD_SUMMARY_H
#define SEEP_STREAM_RECORD_SUMMARY_H

#include "base/buffer.h"
#include "matrix/names.h"

/* About `most` bytes of users' text, on one line and unable to drive the terminal. */
void add_visible(struct buffer *text, const char *words, int64_t most);

/* The count, the noun, and the first few names. */
void summarise_names(const struct names *names, const char *noun, struct buffer *text);
void summarise_classes(const struct names *classes, int64_t trials, struct buffer *text);

#endif
