#include "review/word_search.h"

#include <string.h>
#include <utf8proc.h>

static const char *fold(const char *text, struct buffer *folded)
{
    uint8_t piece[256];
    int64_t used = 0;
    buffer_truncate(folded, 0);
    for (const uint8_t *p = (const uint8_t *)text; *p;) {
        int32_t letter;
        const int64_t length = *p < 128 ? 0 : utf8proc_iterate(p, -1, &letter);
        if (length > 0) {
            used += utf8proc_encode_char(utf8proc_tolower(utf8proc_toupper(letter)), piece + used);
            p += length;
        } else {
            piece[used++] = *p >= 'A' && *p <= 'Z' ? *p - 'A' + 'a' : *p;
            p++;
        }
        if (!*p || used + 4 > (int64_t)sizeof piece) {
            buffer_add(folded, piece, used);
            used = 0;
        }
    }
    return buffer_text(folded);
}

bool word_search_start(struct word_search *search, const char *query, struct error *error)
{
    bool is_quoted = false;
    for (const char *p = fold(query, &search->folded); *p;) {
        const size_t length = strcspn(p, is_quoted ? "\"" : "\" ");
        if (length > 0 && !names_add_bytes(&search->words, p, (int64_t)length, error))
            return false;
        p += length;
        is_quoted ^= *p == '"';
        p += *p != '\0';
    }
    return true;
}

bool word_search_matches(struct word_search *search, const char *text)
{
    const char *folded = fold(text, &search->folded);
    for (int64_t k = 0; k < search->words.count; k++)
        if (!strstr(folded, names_at(&search->words, k)))
            return false;
    return true;
}

void word_search_free(struct word_search *search)
{
    names_free(&search->words);
    buffer_free(&search->folded);
}
