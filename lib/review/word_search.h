/* Does a text hold all of some words, in either case and in any order? Start from {0}. */
#ifndef SEEP_REVIEW_WORD_SEARCH_H
#define SEEP_REVIEW_WORD_SEARCH_H

#include "matrix/names.h"

struct word_search {
    struct names words;
    struct buffer folded; /* the last text; check it once at the end */
};

/* Words are parted by spaces, except within double quotes. */
bool word_search_start(struct word_search *search, const char *query, struct error *error);

bool word_search_matches(struct word_search *search, const char *text);
void word_search_free(struct word_search *search);

#endif
