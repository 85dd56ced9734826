/* The numbers of each token's terms, worked out once: most tokens in a body of text have been met before. */
#ifndef SEEP_WORDS_TERM_CACHE_H
#define SEEP_WORDS_TERM_CACHE_H

#include "matrix/name_index.h"
#include "words/terms.h"

/* Terms and their numbers. It takes in new terms until it holds `most`; after that, threads may share it. */
struct lexicon {
    struct term_rules rules;
    struct names terms;
    struct name_index index;
    int64_t most;
};

void lexicon_free(struct lexicon *lexicon);

/* Start from {0}, and always pass the same lexicon. It empties itself when it is full, so its memory is bounded. */
struct term_cache {
    struct token_slot *slots; /* a hash table, whose size is a power of two */
    int64_t size, tokens;
    int32_t *entries; /* for each token, side by side: its length, its count of terms, its bytes and their numbers */
    int64_t used, room;
    struct names spelled;
};

/* Valid until the next call. */
struct term_list {
    const int32_t *numbers;
    int64_t count;
};

/* Those of a token's terms that the lexicon has, or has room for. */
bool term_cache_find(struct term_cache *cache, struct lexicon *lexicon, const char *token, int64_t length,
                     struct term_list *out, struct error *error);

void term_cache_free(struct term_cache *cache);

#endif
