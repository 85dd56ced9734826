#include "words/terms.h"

#include <string.h>
#include <utf8proc.h>

enum {
    /* Normalising a run of combining marks takes quadratic time, so a longer token is taken in pieces. */
    LONGEST_TOKEN = 1024,
    UTF8_BYTES = 4,
    /* U+FDFA, of three bytes, decomposes into 18 code points, and none into more. */
    MOST_POINTS = 6 * (LONGEST_TOKEN + UTF8_BYTES),
};

static const utf8proc_option_t NFKC_CASEFOLD =
    UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

const char *token_next(const char *text, int64_t *length)
{
    const unsigned char *p = (const unsigned char *)text;
    while (*p && *p <= ' ')
        p++;
    int64_t n = 0;
    while (p[n] > ' ' && n < LONGEST_TOKEN)
        n++;
    while ((p[n] & 0xc0) == 0x80 && n < LONGEST_TOKEN + UTF8_BYTES)
        n++;
    *length = n;
    return (const char *)p;
}

enum role { BLANK, PUNCTUATION, LETTER, SYMBOL, IDEOGRAPH };

static enum role role_of(int32_t point)
{
    const utf8proc_property_t *property = utf8proc_get_property(point);
    switch (property->category) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_CC:
        return BLANK;
    case UTF8PROC_CATEGORY_SC:
    case UTF8PROC_CATEGORY_SO:
        return SYMBOL;
    default:
        /* The letters, marks and numbers are numbered together. The wide ones are Chinese, Japanese and Korean. */
        if (property->category < UTF8PROC_CATEGORY_LU || property->category > UTF8PROC_CATEGORY_NO)
            return PUNCTUATION;
        return property->charwidth == 2 ? IDEOGRAPH : LETTER;
    }
}

/* Folded text without blanks, in UTF-8, with a space at each end. Character i begins at byte at[i]. */
struct run {
    char bytes[UTF8_BYTES * (MOST_POINTS + 2)];
    int32_t at[MOST_POINTS + 3];
    uint8_t role[MOST_POINTS + 2];
    int64_t count;
};

static void run_add(struct run *run, int32_t point, enum role role)
{
    int32_t at = run->at[run->count];
    run->role[run->count++] = (uint8_t)role;
    run->at[run->count] = at + (int32_t)utf8proc_encode_char(point, (utf8proc_uint8_t *)run->bytes + at);
}

static bool add_words(const struct run *run, struct names *terms, struct error *error)
{
    for (int64_t first = 1, end = 2; first < run->count - 1; first = end++) {
        while (run->role[first] == LETTER && run->role[end] == LETTER)
            end++;
        if (run->role[first] != PUNCTUATION &&
            !names_add_bytes(terms, run->bytes + run->at[first], run->at[end] - run->at[first], error))
            return false;
    }
    return true;
}

static bool add_group(const struct run *run, int64_t first, int64_t end, struct names *terms, struct error *error)
{
    char term[UTF8_BYTES * LONGEST_GROUP + 2] = "[";
    int64_t length = run->at[end] - run->at[first];
    memcpy(term + 1, run->bytes + run->at[first], (size_t)length);
    term[length + 1] = ']';
    return names_add_bytes(terms, term, length + 2, error);
}

/* An ideograph counts as two letters: it says as much as a syllable, and most words have one or two. */
static bool add_groups(const struct run *run, const struct term_rules *rules, struct names *terms, struct error *error)
{
    for (int64_t first = 0; first < run->count; first++)
        for (int64_t end = first + 1, size = 0; end <= run->count; end++) {
            size += run->role[end - 1] == IDEOGRAPH ? 2 : 1;
            if (size > rules->longest)
                break;
            if ((size >= rules->shortest || end - first == run->count) && !add_group(run, first, end, terms, error))
                return false;
        }
    return true;
}

bool token_terms(const char *token, int64_t length, const struct term_rules *rules, struct names *terms,
                 struct error *error)
{
    int32_t points[MOST_POINTS];
    int64_t count = utf8proc_decompose((const utf8proc_uint8_t *)token, length, points, MOST_POINTS, NFKC_CASEFOLD);
    if (count < 0 || count > MOST_POINTS)
        return FAIL(error, "the text is not UTF-8");
    count = utf8proc_normalize_utf32(points, count, NFKC_CASEFOLD);

    terms->count = 0;
    buffer_truncate(&terms->text, 0);
    struct run run;
    for (int64_t i = 0; i < count; i++) {
        run.count = run.at[0] = 0;
        run_add(&run, ' ', BLANK);
        for (enum role role; i < count && (role = role_of(points[i])) != BLANK; i++)
            run_add(&run, points[i], role);
        run_add(&run, ' ', BLANK);
        if (run.count > 2 &&
            ((rules->has_words && !add_words(&run, terms, error)) || !add_groups(&run, rules, terms, error)))
            return false;
    }
    return true;
}
