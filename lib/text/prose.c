#include "text/prose.h"

#include <utf8proc.h>

/* Mean words a text. People's names and addresses reach four, but are capitalised; search queries have about three. */
static const double PHRASE_WORDS = 2.5, HEADLINE_WORDS = 5;

/* Thai to Myanmar, Khmer, and the kana and ideographs. */
static bool is_written_without_spaces(int32_t letter)
{
    return (letter >= 0xe00 && letter < 0x10a0) || (letter >= 0x1780 && letter < 0x1800) ||
           (letter >= 0x3040 && letter < 0xa000);
}

void word_counts_add(struct word_counts *counts, struct cell text)
{
    enum { BLANK, PUNCTUATION, COUNTED } run = BLANK;
    counts->texts++;
    for (int64_t at = 0, size; at < text.length; at += size) {
        int32_t point;
        size = utf8proc_iterate((const uint8_t *)text.text + at, text.length - at, &point);
        if (size < 1)
            return;
        utf8proc_category_t kind = utf8proc_category(point);
        bool is_letter = kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO;
        if (point <= ' ' || kind == UTF8PROC_CATEGORY_ZS) {
            counts->others += run == PUNCTUATION;
            run = BLANK;
        } else if (is_letter && is_written_without_spaces(point)) {
            counts->words += 0.5;
            run = COUNTED;
        } else if (run != COUNTED) {
            counts->words += is_letter;
            counts->capitalised += kind == UTF8PROC_CATEGORY_LU;
            counts->others += kind == UTF8PROC_CATEGORY_ND;
            run = is_letter || kind == UTF8PROC_CATEGORY_ND ? COUNTED : PUNCTUATION;
        }
    }
}

bool word_counts_are_prose(const struct word_counts *counts)
{
    double least = 3 * counts->capitalised > 2 * counts->words ? HEADLINE_WORDS : PHRASE_WORDS;
    return counts->words > counts->others && counts->words >= least * counts->texts;
}
