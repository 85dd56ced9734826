/* Dates and times, by strptime in the C locale, which seep never leaves. */
#include "text/figure.h"

#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <time.h>

enum { DAY = 24 * 60 * 60, LONGEST_DATE = 64, FIRST_YEAR = 1000 };

/* A space stands for any separator but a point. */
static const struct {
    const char *format;
    enum convention order;
} formats[] = {
    {"%Y %m %d", 0},
    {"%d %m %Y", DAY_FIRST},
    {"%m %d %Y", MONTH_FIRST},
    {"%d %m %y", DAY_FIRST},
    {"%m %d %y", MONTH_FIRST},
    {"%d. %m. %Y", 0},
    {"%d.%m.%y", 0},
    {"%Y. %m. %d", 0},
    {"%d %b %Y", 0},
    {"%d. %b %Y", 0},
    {"%d %b %y", 0},
    {"%b %d %Y", 0},
    {"%b. %d %Y", 0},
    {"%Y %b %d", 0},
    {"%Y年%m月%d日", 0},
    {"%Y %m", 0},
    {"%m %Y", 0},
    {"%b %Y", 0},
};

static const char *after_spaces(const char *p)
{
    return p + strspn(p, " ");
}

/* Copy the date with spaces for separators and without the letters of 1st. What follows the first colon is a time. */
static void simplify(struct cell cell, char *to)
{
    bool is_time = false;
    for (int64_t i = 0; i < cell.length; i++) {
        if (i > 0 && i + 1 < cell.length && isdigit((unsigned char)cell.text[i - 1]) &&
            cell_is_among((struct cell){cell.text + i, 2}, "st|nd|rd|th|")) {
            i++;
            continue;
        }
        is_time |= cell.text[i] == ':';
        *to++ = (char)(!is_time && strchr("-/,", cell.text[i]) ? ' ' : cell.text[i]);
    }
    *to = '\0';
}

/* Hours and minutes, perhaps with seconds, AM or PM and a zone. Returns what follows, or NULL. */
static const char *read_time(const char *p, double *seconds)
{
    struct tm t = {0};
    if (!(p = strptime(p, "%H:%M", &t)))
        return NULL;
    const char *next = strptime(p, ":%S", &t);
    p = next ? next : p;
    double fraction = 0, place = 0.1;
    if (next && (*p == '.' || *p == ','))
        for (p++; isdigit((unsigned char)*p); place /= 10)
            fraction += place * (*p++ - '0');
    p = after_spaces(p);
    if (strncasecmp(p, "am", 2) == 0 || strncasecmp(p, "pm", 2) == 0) {
        t.tm_hour = t.tm_hour % 12 + (tolower((unsigned char)*p) == 'p' ? 12 : 0);
        p = after_spaces(p + 2);
    }
    p += strncmp(p, "UTC", 3) == 0 || strncmp(p, "GMT", 3) == 0 ? 3 : 0;
    next = strptime(p, "%z", &t);
    *seconds = 3600.0 * t.tm_hour + 60 * t.tm_min + t.tm_sec + fraction - (double)t.tm_gmtoff;
    return after_spaces(next ? next : p);
}

/* Days from 1970, or NaN. strptime lets 30 February pass, and reads 24 as a year of the first century. */
static double read_date(const char *text, const char *format)
{
    struct tm t = {.tm_mday = 1};
    double seconds = 0;
    const char *p = strptime(text, format, &t);
    if (!p || t.tm_year + 1900 < FIRST_YEAR || isdigit((unsigned char)*p))
        return NAN;
    p = after_spaces(p);
    if (*p && (!(p = read_time(p + (*p == 'T'), &seconds)) || *p))
        return NAN;
    int day = t.tm_mday;
    double midnight = (double)timegm(&t);
    return t.tm_mday == day ? (midnight + seconds) / DAY : NAN;
}

/* As date(1) and Twitter write it: Jan 31 09:30:00 +0000 2024. */
static double read_year_last(const char *text)
{
    struct tm t = {0};
    double seconds;
    const char *p = strptime(text, "%b %d", &t);
    p = p ? read_time(p, &seconds) : NULL;
    p = p ? strptime(p, "%Y", &t) : NULL;
    return p && !*p ? ((double)timegm(&t) + seconds) / DAY : NAN;
}

/* strptime needs no separator between numbers, so that it would find a date in 20 1234. */
static bool suits(const char *text, const char *format)
{
    int64_t numbers = 0, wanted = 0;
    for (const char *p = text; *p; p++)
        numbers += isdigit((unsigned char)*p) && !isdigit((unsigned char)p[1]);
    for (const char *p = format; (p = strchr(p, '%')); p++)
        wanted += p[1] != 'b';
    return strchr(text, ':') ? numbers >= wanted + 2 : numbers == wanted;
}

struct figure date_read(struct cell cell)
{
    struct figure f = {FIGURE_DATE, {NAN, NAN, NAN}, {"", 0}, false};
    char room[LONGEST_DATE + 1];
    struct tm weekday;
    double seconds;
    /* Spaces alone part the digits of a number, as in 1 250, and not those of a date. */
    if (cell.length > LONGEST_DATE || (int64_t)strspn(cell.text, "0123456789 ,") >= cell.length ||
        strchr("-+", cell.text[0]))
        return (struct figure){.kind = FIGURE_NONE};
    simplify(cell, room);
    const char *text = isalpha((unsigned char)*room) ? strptime(room, "%a ", &weekday) : NULL, *end;
    text = text ? text : room;
    if ((end = read_time(text, &seconds)) && !*end)
        return (struct figure){FIGURE_TIME, {NAN, seconds / DAY, seconds / DAY}, {"", 0}, false};
    for (int64_t i = 0; i <= COUNT_OF(formats); i++) {
        enum convention order = i < COUNT_OF(formats) ? formats[i].order : CONVENTION_UNKNOWN;
        if (!order && !(isnan(f.value[DAY_FIRST]) && isnan(f.value[MONTH_FIRST])))
            return f;
        double days = i == COUNT_OF(formats)           ? read_year_last(text)
                      : suits(text, formats[i].format) ? read_date(text, formats[i].format)
                                                       : NAN;
        for (enum convention c = DAY_FIRST; c <= MONTH_FIRST; c++)
            f.value[c] = isnan(f.value[c]) && (!order || order == c) ? days : f.value[c];
    }
    return isnan(f.value[DAY_FIRST]) ? (struct figure){.kind = FIGURE_NONE} : f;
}
