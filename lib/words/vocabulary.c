#include "words/vocabulary.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "words/term_cache.h"

#include <math.h>
#include <string.h>

/* About 100 MiB. The texts come in random order, so a term first met after this many others is a rare one. */
enum { MOST_CANDIDATES = 2000000 };

struct tally {
    int32_t texts, last_row;
};

struct census {
    struct lexicon lexicon;
    struct term_cache cache;
    struct tally *tallies; /* of each term */
    int64_t counted, room;
};

static bool count_text(struct census *c, const char *text, int32_t row, struct error *error)
{
    struct term_list list;
    for (int64_t length; text = token_next(text, &length), length > 0; text += length) {
        if (!term_cache_find(&c->cache, &c->lexicon, text, length, &list, error) ||
            !GROW(c->tallies, c->room, c->lexicon.terms.count, error))
            return FAIL_IN(error, "row %d", row + 1);
        while (c->counted < c->lexicon.terms.count)
            c->tallies[c->counted++] = (struct tally){0, -1};
        for (int64_t k = 0; k < list.count; k++) {
            struct tally *tally = &c->tallies[list.numbers[k]];
            *tally = (struct tally){tally->texts + (tally->last_row != row), row};
        }
    }
    return true;
}

static bool count_sample(struct census *c, const struct names *texts, int64_t count, int64_t seed, struct error *error)
{
    int64_t *rows;
    if (!ALLOCATE(rows, count, error))
        return false;
    struct random random = random_substream(seed, 0);
    random_sample(&random, texts->count, count, rows);
    random_choose(&random, rows, count, count);
    bool ok = true;
    for (int64_t k = 0; ok && k < count; k++)
        ok = count_text(c, names_at(texts, rows[k]), (int32_t)rows[k], error);
    free(rows);
    return ok;
}

struct candidate {
    const char *term;
    int64_t texts;
};

/* Words first, and the commonest first, which keeps the busy rows of a map together in the processor's cache. */
static int compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first, *b = second;
    if (term_is_group(a->term) != term_is_group(b->term))
        return term_is_group(a->term) ? 1 : -1;
    return a->texts != b->texts ? compare_int64s(&b->texts, &a->texts) : strcmp(a->term, b->term);
}

/* Returns how many are chosen, at the front of `chosen`. */
static int64_t choose_terms(const struct census *c, const struct vocabulary_options *how, struct candidate *chosen)
{
    int64_t count = 0, kept = 0, of_kind[2] = {0};
    for (int64_t t = 0; t < c->counted; t++)
        if (c->tallies[t].texts >= how->least_texts)
            chosen[count++] = (struct candidate){names_at(&c->lexicon.terms, t), c->tallies[t].texts};
    qsort(chosen, (size_t)count, sizeof *chosen, compare_candidates);
    for (int64_t k = 0; k < count; k++)
        if (of_kind[term_is_group(chosen[k].term)]++ < how->most_terms)
            chosen[kept++] = chosen[k];
    verbose("%" PRId64 " words and %" PRId64 " groups of letters are common enough; %" PRId64 " terms kept", of_kind[0],
            of_kind[1], kept);
    return kept;
}

static bool record_step(const struct candidate *chosen, int64_t count, int64_t texts, const struct term_rules *rules,
                        struct fit *fit, struct error *error)
{
    struct fit_step *step = fit_add(fit, TF_IDF_STEP, AT_IDF + count, error);
    if (!step)
        return false;
    step->numbers[AT_HAS_WORDS] = rules->has_words;
    step->numbers[AT_SHORTEST] = (double)rules->shortest;
    step->numbers[AT_LONGEST] = (double)rules->longest;
    for (int64_t k = 0; k < count; k++) {
        step->numbers[AT_IDF + k] = 1 + log((double)(1 + texts) / (double)(1 + chosen[k].texts));
        if (!names_add(&step->words, chosen[k].term, error))
            return false;
    }
    return true;
}

bool vocabulary_fit(const struct names *texts, const struct vocabulary_options *how, struct fit *fit,
                    struct error *error)
{
    struct census c = {.lexicon = {.rules = how->rules, .most = max64(MOST_CANDIDATES, 2 * how->most_terms)}};
    struct candidate *chosen = NULL;
    int64_t count = min64(how->sample, texts->count);
    bool ok = count_sample(&c, texts, count, how->seed, error) && ALLOCATE(chosen, c.counted, error) &&
              record_step(chosen, choose_terms(&c, how, chosen), count, &how->rules, fit, error);
    free(chosen);
    free(c.tallies);
    term_cache_free(&c.cache);
    lexicon_free(&c.lexicon);
    return ok;
}
