/* A file that is one column of sentences, whose spaces and commas separate nothing. */
#ifndef SEEP_TABLE_SENTENCE_FILE_H
#define SEEP_TABLE_SENTENCE_FILE_H

#include "table/table_sample.h"

enum sentence_file { NOT_SENTENCES, SENTENCES, SENTENCES_MAYBE_HEADED, SENTENCES_HEADED };

/* Judge the first lines of text, given their best reading as a table. expected, or NULL, holds names of columns. */
enum sentence_file sentence_file_judge(const char *text, const struct sample *as_table, const struct names *expected);

/* How many title lines stand above a line that is only a usual name for a column of sentences; 0 if there is none. */
int64_t sentence_file_titles(const char *text, const struct names *expected);

#endif
