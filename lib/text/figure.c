#include "text/figure.h"

#include "base/numbers.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <utf8proc.h>

#define CURRENCIES "usd|eur|gbp|chf|jpy|cny|inr|cad|aud|nzd|sek|nok|dkk|pln|czk|brl|mxn|zar|kr|kr.|rs|rs.|zł|kč|"
#define SPACES " |\xc2\xa0|\xe2\x80\xaf|\xe2\x80\x89|" /* plain, no-break, narrow no-break and thin */
#define SIGNS "-|+|\xe2\x88\x92|"

enum { LONGEST_FIGURE = 64, LONGEST_UNIT = 12 };

bool figure_is_missing(struct cell cell)
{
    double value;
    return cell_read(cell, &value) == CELL_MISSING ||
           cell_is_among(cell_trimmed(cell), "na|n/a|#n/a|<na>|null|nat|\\n|.|");
}

/* The length of whichever of the choices, each followed by '|', stands at p; or 0. */
static size_t match(const char *p, const char *choices)
{
    for (const char *end; (end = strchr(choices, '|')); choices = end + 1)
        if (strncmp(p, choices, (size_t)(end - choices)) == 0)
            return (size_t)(end - choices);
    return 0;
}

static const char *after_spaces(const char *p)
{
    while (match(p, SPACES))
        p += match(p, SPACES);
    return p;
}

static bool take_sign(const char **p)
{
    bool negative = match(*p, SIGNS) && **p != '+';
    *p = after_spaces(*p + match(*p, SIGNS));
    return negative;
}

static struct cell take_unit(const char **p)
{
    struct cell unit = {*p, 0};
    for (const char *c = *p; *c && !isdigit((unsigned char)*c) && !match(c, SPACES SIGNS ")|,|"); c++)
        unit.length++;
    if (unit.length > 0 && unit.text[unit.length - 1] == '.' && isdigit((unsigned char)unit.text[unit.length]) &&
        !cell_is_among(unit, CURRENCIES))
        unit.length--; /* as in $.50 */
    *p = after_spaces(*p + unit.length);
    return unit;
}

/* A currency sign may follow letters, as in R$. */
static enum figure_kind classify_unit(struct cell unit)
{
    int32_t sign = 0;
    int64_t letters = 0;
    while (letters < min64(unit.length - 1, 2) && isupper((unsigned char)unit.text[letters]))
        letters++;
    int64_t size = utf8proc_iterate((const uint8_t *)unit.text + letters, unit.length - letters, &sign);
    if (unit.length == 0)
        return FIGURE_PLAIN;
    if (cell_equals(unit, "%"))
        return FIGURE_PERCENT;
    if (cell_is_among(unit, CURRENCIES) ||
        (size == unit.length - letters && utf8proc_category(sign) == UTF8PROC_CATEGORY_SC))
        return FIGURE_MONEY;
    bool is_word = isalpha((unsigned char)unit.text[0]) || unit.text[0] & 0x80;
    return is_word && unit.length <= LONGEST_UNIT ? FIGURE_MEASURE : FIGURE_NONE;
}

/* Copy digits and marks, with an apostrophe for any separator that can only group digits. */
static void take_digits(const char **p, char *digits)
{
    for (;;) {
        size_t separator = match(*p, SPACES "'|\xe2\x80\x99|");
        if (separator && isdigit((unsigned char)(*p)[separator])) {
            *digits++ = '\'';
            *p += separator;
        } else if (isdigit((unsigned char)**p) || **p == '.' || **p == ',') {
            *digits++ = *(*p)++;
        } else {
            *digits = '\0';
            *p = after_spaces(*p);
            return;
        }
    }
}

/* Groups have three digits, or two before the last as in India. NaN if the digits do not suit this decimal mark. */
static double read_grouped(const char *digits, char mark, bool is_percent)
{
    char plain[LONGEST_FIGURE + sizeof "e-2"], *to = plain;
    size_t group = strspn(digits, "0123456789");
    const char *p = digits + group, separator = *p;
    if (separator && separator != mark && (group == 0 || group > 3 || *digits == '0'))
        return NAN;
    to = mempcpy(to, digits, group);
    for (; *p && *p != mark; p += 1 + group) {
        group = strspn(p + 1, "0123456789");
        if (*p != separator || (group != 3 && (group != 2 || separator != ',' || p[3] != ',')))
            return NAN;
        to = mempcpy(to, p + 1, group);
    }
    to = stpcpy(stpcpy(to, p), is_percent ? "e-2" : "");
    double value;
    return number_parse(plain, to - plain, mark, &value) ? value : NAN;
}

/* An accountant writes a loss as (5) or 5-. */
static struct figure read_amount(const char *p)
{
    char digits[LONGEST_FIGURE + 1];
    p = after_spaces(p);
    bool has_bracket = *p == '(';
    p += has_bracket;
    int minuses = has_bracket + take_sign(&p);
    struct cell before = take_unit(&p);
    minuses += take_sign(&p);
    take_digits(&p, digits);
    struct cell after = take_unit(&p);
    minuses += take_sign(&p);

    struct figure f = {.unit = before.length > 0 ? before : after, .unit_first = before.length > 0};
    f.kind = classify_unit(f.unit);
    for (enum convention c = DECIMAL_POINT; c <= DECIMAL_COMMA; c++)
        f.value[c] =
            (minuses ? -1 : 1) * read_grouped(digits, c == DECIMAL_POINT ? '.' : ',', f.kind == FIGURE_PERCENT);
    if ((has_bracket && *p != ')') || *after_spaces(p + has_bracket) || minuses > 1 ||
        (f.unit_first && (after.length > 0 || f.kind == FIGURE_MEASURE)) ||
        (isnan(f.value[DECIMAL_POINT]) && isnan(f.value[DECIMAL_COMMA])))
        f.kind = FIGURE_NONE;
    return f;
}

struct figure figure_read(const char *text)
{
    struct cell cell = cell_trimmed(cell_of(text));
    if (figure_is_missing(cell))
        return (struct figure){FIGURE_MISSING, {NAN, NAN, NAN}, {"", 0}, false};
    double value;
    enum cell_kind plain = cell_read(cell, &value);
    struct figure f = {.kind = FIGURE_NONE};
    if (strlen(text) <= LONGEST_FIGURE && strpbrk(text, "0123456789")) {
        f = plain == CELL_WORD ? date_read(cell) : f;
        f = f.kind == FIGURE_NONE ? read_amount(text) : f;
    }
    if (plain != CELL_WORD && f.kind != FIGURE_PLAIN) /* it has an exponent */
        return (struct figure){FIGURE_PLAIN, {NAN, value, value}, {"", 0}, false};
    return f;
}
