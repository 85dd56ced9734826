#include "text/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 19,     /* that always fit in 64 bits */
    DOUBLE_POWERS = 22,   /* the last power of ten that a double holds exactly */
    EXTENDED_POWERS = 27, /* and that a 64-bit significand does */
    LONGEST_NUMBER = 1100 /* characters; more than any double written out in full */
};

static const double powers_of_ten[DOUBLE_POWERS + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

/* digits times ten to the exponent; digits has wrapped around if significant > MOST_DIGITS. */
struct decimal {
    uint64_t digits;
    int64_t significant, exponent;
};

static bool digit_at(const char *p, const char *end)
{
    return p != end && *p >= '0' && *p <= '9';
}

static const char *scan_digits(const char *p, const char *end, struct decimal *d)
{
    if (d->significant == 0)
        while (p != end && *p == '0')
            p++;
    const char *first = p;
    uint64_t digits = d->digits;
    for (; digit_at(p, end); p++)
        digits = digits * 10 + (uint64_t)(*p - '0');
    d->digits = digits;
    d->significant += p - first;
    return p;
}

static const char *scan_exponent(const char *start, const char *end, struct decimal *d)
{
    const char *p = start;
    if (p == end || (*p != 'e' && *p != 'E'))
        return start;
    p++;
    bool negative = p != end && *p == '-';
    if (p != end && (*p == '-' || *p == '+'))
        p++;
    if (!digit_at(p, end))
        return start;
    int64_t exponent = 0;
    for (; digit_at(p, end); p++)
        if (exponent < INT32_MAX)
            exponent = exponent * 10 + (*p - '0');
    d->exponent += negative ? -exponent : exponent;
    return p;
}

/* One operation on exact operands rounds correctly (Clinger, 1990). False if they are not exact. */
static bool convert_quickly(const struct decimal *d, double *value)
{
    int64_t power = llabs(d->exponent);
    if (d->significant > MOST_DIGITS || power > EXTENDED_POWERS)
        return false;
    if (d->digits >> DBL_MANT_DIG == 0 && power <= DOUBLE_POWERS) {
        double digits = (double)(int64_t)d->digits, scale = powers_of_ten[power];
        *value = d->exponent < 0 ? digits / scale : digits * scale;
        return true;
    }
    if (LDBL_MANT_DIG < 64)
        return false;

    /* Rounding a second time errs only from exactly halfway between two doubles. */
    long double digits = (long double)d->digits,
                scale = (long double)powers_of_ten[power / 2] * powers_of_ten[power - power / 2];
    long double wide = d->exponent < 0 ? digits / scale : digits * scale;
    *value = (double)wide;
    long double mirrored = wide + (wide - *value);
    return wide == *value || mirrored != (double)mirrored;
}

static double convert_slowly(const char *text, size_t length, char point)
{
    char copy[LONGEST_NUMBER + 1];
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *mark = strchr(copy, point);
    if (mark)
        *mark = '.';
    return strtod(copy, NULL);
}

/* p is before end, which may be NULL if the text is terminated. */
static const char *scan(const char *p, const char *end, char point, double *value)
{
    /* The signs of real data cannot be predicted, so they take no branch. */
    bool negative = *p == '-';
    p += negative | (*p == '+');

    struct decimal d = {0};
    const char *first = p;
    p = scan_digits(p, end, &d);
    bool has_digits = p != first;
    if (p != end && *p == point) {
        const char *fraction = p + 1;
        p = scan_digits(fraction, end, &d);
        d.exponent = fraction - p;
        has_digits |= p != fraction;
    }
    p = scan_exponent(p, end, &d);
    if (!has_digits || p - first > LONGEST_NUMBER)
        return NULL;

    if (!convert_quickly(&d, value))
        *value = convert_slowly(first, (size_t)(p - first), point);
    *value *= 1 - 2 * negative;
    return p;
}

const char *number_scan(const char *text, double *value)
{
    return scan(text, NULL, '.', value);
}

bool number_parse(const char *text, int64_t length, char point, double *value)
{
    return length > 0 && scan(text, text + length, point, value) == text + length;
}

/* Pixels and counts are most of what is written, and printf is slow. */
static int spell_whole(int64_t value, char *text)
{
    char reversed[NUMBER_SIZE];
    int count = 0, length = 0;
    for (int64_t rest = llabs(value); rest > 0 || count == 0; rest /= 10)
        reversed[count++] = (char)('0' + rest % 10);
    if (value < 0)
        text[length++] = '-';
    while (count > 0)
        text[length++] = reversed[--count];
    text[length] = '\0';
    return length;
}

static int spell(double value, bool single, char *text)
{
    if (fabs(value) <= 0x1p53 && value == (double)(int64_t)value)
        return spell_whole((int64_t)value, text);
    int enough = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (int digits = single ? FLT_DIG : DBL_DIG;; digits++) {
        int length = snprintf(text, NUMBER_SIZE, "%.*g", digits, value);
        double back;
        if (digits == enough || !number_scan(text, &back) || (single ? (float)back : back) == value)
            return length;
    }
}

int number_spell(double value, char text[NUMBER_SIZE])
{
    return spell(value, false, text);
}

int number_spell_float(float value, char text[NUMBER_SIZE])
{
    return spell(value, true, text);
}
