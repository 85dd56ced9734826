#include "import/xlsx_number.h"

#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <time.h>

enum {
    SECONDS_A_DAY = 86400,
    UNIX_EPOCH_FROM_1900 = 25569,
    UNIX_EPOCH_FROM_1904 = 24107,
    FALSE_LEAP_DAY = 60, /* Excel counts 29 February 1900 */
    LAST_DAY = 2957003,  /* in the year 9999 from 1904 */
    MOST_PADDED_DIGITS = 32,
};

/* Excel keeps 15 digits, so a longer whole number stays in exponent form, where its loss shows. */
static const double FIRST_ROUNDED = 1e15;

static bool is_within(int64_t id, int64_t first, int64_t last)
{
    return id >= first && id <= last;
}

struct number_format number_format_built_in(int64_t id)
{
    /* 27 to 36 and 50 to 58 are East Asian. 46 is a duration, which stays a number of days. */
    bool is_time = is_within(id, 18, 21) || is_within(id, 32, 33) || id == 45 || id == 47;
    bool is_date = is_within(id, 14, 22) || is_within(id, 27, 36) || is_within(id, 50, 58);
    return (struct number_format){.has_date = is_date && !is_time, .has_time = is_time || id == 22};
}

struct number_format number_format_from_code(const char *code)
{
    struct number_format format = {0};
    size_t zeros = strspn(code, "0");
    bool has_m = false; /* months, or minutes */
    if (!code[zeros] && zeros <= MOST_PADDED_DIGITS)
        format.digits = (uint8_t)zeros;
    for (const char *p = code; *p && *p != ';'; p++) {
        int c = tolower((unsigned char)*p);
        if (c == '[' && p[1 + strspn(p + 1, "hmsHMS")] == ']')
            return (struct number_format){0}; /* a duration */
        if (c == '"' || c == '[')             /* a literal text; a colour or a locale */
            p = strchrnul(p + 1, c == '"' ? '"' : ']');
        else if (c == '\\' || c == '_' || c == '*') /* these take the next character */
            p++;
        if (!*p)
            break;
        format.has_date |= c == 'y' || c == 'd';
        format.has_time |= c == 'h' || c == 's';
        has_m |= c == 'm';
    }
    format.has_date |= has_m && !format.has_time;
    return format;
}

static void spell_date(double days, struct number_format format, bool from_1904, struct buffer *out)
{
    bool shows_date = format.has_date || days >= 1;
    days += !from_1904 && days > 0 && days < FALSE_LEAP_DAY;
    int64_t milliseconds = llround(days * SECONDS_A_DAY * 1000);
    time_t seconds =
        milliseconds / 1000 - (time_t)(from_1904 ? UNIX_EPOCH_FROM_1904 : UNIX_EPOCH_FROM_1900) * SECONDS_A_DAY;
    bool shows_time = format.has_time || seconds % SECONDS_A_DAY != 0;
    struct tm t = {0};
    gmtime_r(&seconds, &t);
    if (shows_date)
        buffer_print(out, "%04d-%02d-%02d%s", t.tm_year + 1900, t.tm_mon + 1, t.tm_mday, shows_time ? " " : "");
    if (shows_time)
        buffer_print(out, "%02d:%02d:%02d", t.tm_hour, t.tm_min, t.tm_sec);
    if (shows_time && milliseconds % 1000 != 0)
        buffer_print(out, ".%03d", (int)(milliseconds % 1000));
}

bool xlsx_spell_number(const char *stored, struct number_format format, bool from_1904, struct buffer *out)
{
    double value;
    char text[NUMBER_SIZE];
    size_t length = strlen(stored), sign = *stored == '-';
    if (!number_parse(stored, (int64_t)length, '.', &value) || !isfinite(value))
        return false;
    if ((format.has_date || format.has_time) && value >= 0 && value <= LAST_DAY)
        spell_date(value, format, from_1904, out);
    else if (sign + strspn(stored + sign, "0123456789") == length && length >= format.digits)
        buffer_add(out, stored, (int64_t)length); /* an id may have more digits than a double */
    else if (value == floor(value) && fabs(value) < FIRST_ROUNDED)
        buffer_print(out, "%0*.0f", format.digits, value);
    else
        buffer_add(out, text, number_spell(value, text)); /* 0.1 is stored as 0.10000000000000001 */
    return true;
}
