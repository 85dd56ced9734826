/*
 * From text to terms: words, and groups of letters (character n-grams). seep-tf-idf(1) gives the rules.
 * A text is a row of tokens, the runs of bytes between blanks, and a token's terms depend on it alone.
 */
#ifndef SEEP_WORDS_TERMS_H
#define SEEP_WORDS_TERMS_H

#include "matrix/names.h"

enum { LONGEST_GROUP = 16 };

struct term_rules {
    bool has_words;
    int64_t shortest, longest; /* of the groups of letters; 0 for none */
};

/* The next token at or after `text`, and its length, which is 0 at the end. */
const char *token_next(const char *text, int64_t *length);

/* Replace `terms` with those of a token from token_next, repeats included. Fails if it is not UTF-8. */
bool token_terms(const char *token, int64_t length, const struct term_rules *rules, struct names *terms,
                 struct error *error);

/* A group is spelled in square brackets, which no word holds. */
static inline bool term_is_group(const char *term)
{
    return term[0] == '[';
}

#endif
