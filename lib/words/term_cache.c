#include "words/term_cache.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

#include <string.h>

/* With the table about 30 MiB, which holds the tokens that make up nearly all of a language's text. */
enum { MOST_WORDS = 5 << 20, MOST_TOKENS = 1 << 19, FEWEST_SLOTS = 1024 };

enum { AT_LENGTH, AT_COUNT, AT_BYTES };

/* Waiting for memory is most of a search, so only the entry that matches the hash is looked at. */
struct token_slot {
    uint32_t hash;
    int32_t entry; /* 1 + its place, or 0 */
};

void lexicon_free(struct lexicon *lexicon)
{
    names_free(&lexicon->terms);
    name_index_free(&lexicon->index);
}

static uint32_t hash_token(const char *token, int64_t length)
{
    uint64_t hash = 0;
    for (int64_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)token[i]) * 0x100000001b3u;
    return (uint32_t)mix_bits(hash);
}

static int64_t numbers_place(int64_t length)
{
    return AT_BYTES + ceil_div(length, sizeof(int32_t));
}

/* The slot that holds the token, or the empty one where it belongs. */
static struct token_slot *slot_for(const struct term_cache *cache, uint32_t hash, const char *token, int64_t length)
{
    for (int64_t at = hash;; at++) {
        struct token_slot *slot = &cache->slots[at & (cache->size - 1)];
        if (!slot->entry)
            return slot;
        const int32_t *entry = cache->entries + slot->entry - 1;
        if (slot->hash == hash && entry[AT_LENGTH] == length && memcmp(entry + AT_BYTES, token, (size_t)length) == 0)
            return slot;
    }
}

/* For one more token. */
static bool make_room(struct term_cache *cache, struct error *error)
{
    if (cache->used > MOST_WORDS || cache->tokens == MOST_TOKENS)
        term_cache_free(cache);
    if (2 * cache->tokens < cache->size)
        return true;
    const int64_t size = max64(2 * cache->size, FEWEST_SLOTS);
    struct token_slot *slots;
    if (!ALLOCATE(slots, size, error))
        return false;
    for (int64_t old = 0; old < cache->size; old++) {
        if (!cache->slots[old].entry)
            continue;
        int64_t at = cache->slots[old].hash;
        while (slots[at & (size - 1)].entry)
            at++;
        slots[at & (size - 1)] = cache->slots[old];
    }
    free(cache->slots);
    cache->slots = slots;
    cache->size = size;
    return true;
}

static bool add_entry(struct term_cache *cache, struct lexicon *lexicon, const char *token, int64_t length,
                      struct error *error)
{
    if (!token_terms(token, length, &lexicon->rules, &cache->spelled, error) ||
        !GROW(cache->entries, cache->room, cache->used + numbers_place(length) + cache->spelled.count, error))
        return false;
    int32_t *entry = cache->entries + cache->used;
    entry[AT_LENGTH] = (int32_t)length;
    entry[AT_COUNT] = 0;
    memcpy(entry + AT_BYTES, token, (size_t)length);
    for (int64_t k = 0; k < cache->spelled.count; k++) {
        const char *term = names_at(&cache->spelled, k);
        int64_t size = (int64_t)strlen(term), number;
        if (lexicon->terms.count >= lexicon->most)
            number = name_index_find(&lexicon->index, &lexicon->terms, term, size);
        else if (!name_index_intern(&lexicon->index, &lexicon->terms, term, size, &number, error))
            return false;
        if (number >= 0)
            entry[numbers_place(length) + entry[AT_COUNT]++] = (int32_t)number;
    }
    cache->used += numbers_place(length) + entry[AT_COUNT];
    cache->tokens++;
    return true;
}

bool term_cache_find(struct term_cache *cache, struct lexicon *lexicon, const char *token, int64_t length,
                     struct term_list *out, struct error *error)
{
    const uint32_t hash = hash_token(token, length);
    int32_t place = cache->size ? slot_for(cache, hash, token, length)->entry : 0;
    if (!place) {
        if (!make_room(cache, error))
            return false;
        place = (int32_t)cache->used + 1;
        if (!add_entry(cache, lexicon, token, length, error))
            return false;
        *slot_for(cache, hash, token, length) = (struct token_slot){hash, place};
    }
    const int32_t *entry = cache->entries + place - 1;
    *out = (struct term_list){entry + numbers_place(length), entry[AT_COUNT]};
    return true;
}

void term_cache_free(struct term_cache *cache)
{
    names_free(&cache->spelled);
    free(cache->slots);
    free(cache->entries);
    *cache = (struct term_cache){0};
}
