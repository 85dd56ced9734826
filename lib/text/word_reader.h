/* Lines of blank-separated words, as Matrix Market and svmlight files have them. */
#ifndef SEEP_TEXT_WORD_READER_H
#define SEEP_TEXT_WORD_READER_H

#include "text/input.h"

struct words {
    const char *at, *end;
    char comment; /* the rest of a line from this character on is ignored */
    int64_t line; /* from 1 */
};

struct word {
    const char *text;
    int64_t length; /* 0 at the end of a line */
};

/* Stand before the first line, past any byte-order mark. */
struct words words_start(const struct input *in, char comment);

/* Move to the next line that has a word; false if there is none. LF, CRLF and CR all end a line. */
bool words_next_line(struct words *words);

struct word words_next(struct words *words);

/* Case does not count. */
bool word_is(struct word word, const char *text);

/* Is the whole word a number or "nan"; a whole number without a sign, of at most 18 digits? */
bool word_to_real(struct word word, double *value);
bool word_to_count(struct word word, int64_t *value);

/* Fail with "line N: expected WHAT, and found WORD". */
bool words_fail(const struct words *words, const char *what, struct word found, struct error *error);

#endif
