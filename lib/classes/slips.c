/* Classes that are one typing error apart: a Damerau-Levenshtein distance of 1, of the kinds that fingers make. */
#include "classes/spelling.h"

#include "base/memory.h"
#include "base/report.h"
#include "text/cell.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_COMPARED = 2000, /* classes, since every pair is tried */
    MOST_NOTICES = 5,
    SHORTEST_WORD = 5, /* shorter ones, such as car and cat, are often a letter apart */
};

static bool is_small_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool are_confusable(char a, char b)
{
    /* In this layout of a QWERTY keyboard, neighbours are 1, 10 or 11 places apart. */
    static const char keys[] = "qwertyuiop.asdfghjkl..zxcvbnm";
    if (!is_small_letter(a) || !is_small_letter(b))
        return strchr(" _-", a) && strchr(" _-", b);
    int apart = abs((int)(strchr(keys, a) - strchr(keys, b)));
    return apart == 1 || apart == 10 || apart == 11 || (strchr("aeiou", a) && strchr("aeiou", b));
}

/* Of the run of letters around a place. */
static size_t word_length(const char *text, size_t at)
{
    size_t first = at, end = at;
    while (first > 0 && isalpha((unsigned char)text[first - 1]))
        first--;
    while (isalpha((unsigned char)text[end]))
        end++;
    return end - first;
}

/* a is no shorter than b. Digits, capitals and a word's first letter are taken to be meant: class2, typeB, atypical. */
static bool is_slip(const char *a, const char *b, size_t extra)
{
    size_t at = 0;
    while (a[at] && a[at] == b[at])
        at++;
    if (at == 0 || !a[at])
        return false;
    bool is_separator = strchr(" _-", a[at]) && isalpha((unsigned char)a[at + 1]);
    bool is_inside = is_small_letter(a[at]) && isalpha((unsigned char)a[at - 1]);
    bool is_long = is_separator || (is_inside && word_length(a, at) >= SHORTEST_WORD);
    if (extra == 1)
        return strcmp(a + at + 1, b + at) == 0 && (is_long || (is_inside && a[at] == a[at - 1] && a[at] != 'i'));
    if (strcmp(a + at + 1, b + at + 1) == 0)
        return is_long && are_confusable(a[at], b[at]);
    return is_inside && is_small_letter(b[at]) && a[at] == b[at + 1] && a[at + 1] == b[at] &&
           strcmp(a + at + 2, b + at + 2) == 0;
}

static bool are_a_slip_apart(struct cell a, struct cell b)
{
    return a.length >= b.length ? a.length - b.length <= 1 && is_slip(a.text, b.text, (size_t)(a.length - b.length))
                                : b.length - a.length == 1 && is_slip(b.text, a.text, 1);
}

/* The same slip is seldom made often. */
static bool may_be_slip_of(const int64_t *size, const int32_t *accepted, int64_t c, int64_t other)
{
    if (accepted[c] != UNKNOWN || c == other)
        return false;
    return accepted[other] != UNKNOWN || 5 * size[c] <= size[other] || (size[c] <= 2 && size[c] < size[other]) ||
           (size[c] == 1 && size[other] == 1 && c > other);
}

bool spellings_report_slips(const struct labels *y, const struct names *accepted, struct error *error)
{
    int64_t count = y->classes.count, told = 0;
    if (count > MOST_COMPARED)
        return true;
    int32_t *match = classes_match(&y->classes, accepted, error);
    if (!match)
        return false;
    int64_t size[MOST_COMPARED];
    struct cell names[MOST_COMPARED];
    labels_count(y, 0, size);
    for (int64_t c = 0; c < count; c++)
        names[c] = cell_of(names_at(&y->classes, c));
    for (int64_t c = 0; c < count; c++)
        for (int64_t other = 0; other < count && told < MOST_NOTICES; other++)
            if (may_be_slip_of(size, match, c, other) && are_a_slip_apart(names[c], names[other])) {
                notice("warning: the class '%s', of %" PRId64 " row%s, is one slip of the keyboard from '%s', of "
                       "%" PRId64 "; if they are one class, correct the label",
                       cell_shown(names[c]).text, size[c], plural(size[c]), cell_shown(names[other]).text, size[other]);
                told++;
            }
    free(match);
    return true;
}
