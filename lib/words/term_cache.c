#include "words/term_cache.h"

#include "base/memory.h"

#include <string.h>

/* Together about 30 MiB, which holds the tokens that make up nearly all of a language's text. */
enum { MOST_TOKEN_BYTES = 1 << 21, MOST_NUMBERS = 1 << 22 };

void lexicon_free(struct lexicon *lexicon)
{
    names_free(&lexicon->terms);
    name_index_free(&lexicon->index);
}

static bool number_terms(struct term_cache *cache, struct lexicon *lexicon, int64_t token, struct error *error)
{
    if (!GROW(cache->start, cache->start_room, token + 2, error))
        return false;
    cache->start[0] = 0;
    int32_t end = cache->start[token];
    if (!GROW(cache->numbers, cache->number_room, end + cache->spelled.count + 1, error))
        return false;
    for (int64_t k = 0; k < cache->spelled.count; k++) {
        const char *term = names_at(&cache->spelled, k);
        int64_t length = (int64_t)strlen(term), number;
        if (lexicon->terms.count >= lexicon->most)
            number = name_index_find(&lexicon->index, &lexicon->terms, term, length);
        else if (!name_index_intern(&lexicon->index, &lexicon->terms, term, length, &number, error))
            return false;
        if (number >= 0)
            cache->numbers[end++] = (int32_t)number;
    }
    cache->start[token + 1] = end;
    return true;
}

static bool is_full(const struct term_cache *cache)
{
    return cache->tokens.text.size > MOST_TOKEN_BYTES ||
           (cache->start && cache->start[cache->tokens.count] > MOST_NUMBERS);
}

bool term_cache_find(struct term_cache *cache, struct lexicon *lexicon, const char *token, int64_t length,
                     struct term_list *out, struct error *error)
{
    int64_t t = name_index_find(&cache->index, &cache->tokens, token, length);
    if (t < 0) {
        if (is_full(cache))
            term_cache_free(cache);
        if (!token_terms(token, length, &lexicon->rules, &cache->spelled, error) ||
            !number_terms(cache, lexicon, cache->tokens.count, error) ||
            !name_index_intern(&cache->index, &cache->tokens, token, length, &t, error))
            return false;
    }
    *out = (struct term_list){cache->numbers + cache->start[t], cache->start[t + 1] - cache->start[t]};
    return true;
}

void term_cache_free(struct term_cache *cache)
{
    names_free(&cache->tokens);
    names_free(&cache->spelled);
    name_index_free(&cache->index);
    free(cache->start);
    free(cache->numbers);
    *cache = (struct term_cache){0};
}
