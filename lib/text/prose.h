/* Whether texts are sentences, rather than names, codes or rows of a table. */
#ifndef SEEP_TEXT_PROSE_H
#define SEEP_TEXT_PROSE_H

#include "text/cell.h"

/* The names that people give to a column of sentences, for cell_is_among. */
#define TEXT_WORDS                                                                                                     \
    "text|texts|sentence|sentences|message|messages|comment|comments|review|reviews|description|document|documents|"   \
    "content|body|subject|headline|question|query|tweet|summary|abstract|utterance|feedback|notes|"

/* Start from {0}. In a script without spaces, such as Chinese or Thai, two letters count as a word. */
struct word_counts {
    double texts, words;
    double capitalised; /* of the words */
    double others;      /* runs between blanks that hold no letter, or a digit before their first */
};

void word_counts_add(struct word_counts *counts, struct cell text);

bool word_counts_are_prose(const struct word_counts *counts);

#endif
