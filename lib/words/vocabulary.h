/* Which terms become columns, and the inverse document frequency of each (Spärck Jones, 1972). */
#ifndef SEEP_WORDS_VOCABULARY_H
#define SEEP_WORDS_VOCABULARY_H

#include "matrix/fit.h"
#include "words/terms.h"

/* The step's words are the terms, words before groups. Its numbers are the rules and then each term's idf. */
#define TF_IDF_STEP "tf-idf"
enum { AT_HAS_WORDS, AT_SHORTEST, AT_LONGEST, AT_IDF };

struct vocabulary_options {
    struct term_rules rules;
    int64_t least_texts; /* a term must be in this many */
    int64_t most_terms;  /* of words, and again of groups: those in the most texts stay */
    int64_t sample;      /* count in this many texts at most */
    int64_t seed;
};

static inline struct vocabulary_options vocabulary_defaults(void)
{
    /* A term of one text likens it to no other. A low-rank code's map has a row a term, so their number is capped. */
    return (struct vocabulary_options){
        .rules = {true, 3, 5}, .least_texts = 2, .most_terms = 20000, .sample = 100000, .seed = 1};
}

/* Add the step to fit. It may have no terms. Linear in the bytes of the sample, in bounded memory. */
bool vocabulary_fit(const struct names *texts, const struct vocabulary_options *how, struct fit *fit,
                    struct error *error);

#endif
