/*
 * Texts as sparse vectors of (1 + log count) idf (Salton and Buckley, 1988). Each row has length 1, which its words
 * and its groups of letters share equally, or is zero if it has no known term.
 */
#ifndef SEEP_WORDS_TF_IDF_H
#define SEEP_WORDS_TF_IDF_H

#include "matrix/matrix.h"
#include "words/term_cache.h"
#include "words/vocabulary.h"

struct tf_idf {
    struct lexicon lexicon;
    const double *idf;
    int64_t columns;               /* one for each term; without terms, one of zeros */
    int64_t words;                 /* the first columns */
    struct term_counter *counters; /* one for each thread */
    struct tf_idf_piece *pieces;
};

/* Borrows the step, which may have come from a stream. It must be freed even if this fails. */
bool tf_idf_open(struct tf_idf *model, const struct fit_step *step, struct error *error);
void tf_idf_free(struct tf_idf *model);

/* Describe the next few of the texts from..to, at least one, on all cores. x is float32, and has a row for each. */
bool tf_idf_block(struct tf_idf *model, const struct names *texts, int64_t from, int64_t to, struct matrix *x,
                  struct error *error);

/* All of that, for all of the texts. */
bool tf_idf_replay(const struct fit_step *step, const struct names *texts, struct matrix *x, struct error *error);

#endif
