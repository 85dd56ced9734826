#include "text/quote.h"

#include <string.h>

#include "text/number.h"

/* A formula behind apostrophes counts too, so that exactly one can always be taken off. */
static bool needs_guard(const char *text, int64_t length)
{
    double number;
    int64_t at = 0;
    while (at < length && (text[at] == '\'' || text[at] == ' ' || text[at] == '\n'))
        at++;
    if (at == length)
        return false;
    if (text[at] == '+' || text[at] == '-')
        return length > 1 && !number_parse(text, length, '.', &number); /* a lone sign is a common name for a class */
    return text[at] == '=' || text[at] == '@' || text[at] == '\t' || text[at] == '\r';
}

bool quote_is_guarded(const char *text, int64_t length)
{
    return length > 1 && text[0] == '\'' && needs_guard(text + 1, length - 1);
}

/* Any separator that a reader might guess, padding that it would trim, or a comment's mark. */
static bool needs_quotes(const char *text, size_t length)
{
    return length > 0 && (strpbrk(text, ",;|\t\"\r\n") || text[0] == ' ' || text[0] == '#' || text[0] == '%' ||
                          text[length - 1] == ' ');
}

void quote_cell(FILE *out, const char *text)
{
    quote_cell_as(out, text, QUOTE_GUARD);
}

void quote_cell_as(FILE *out, const char *text, int how)
{
    size_t length = strlen(text);
    bool quoted = how & QUOTE_ALWAYS || needs_quotes(text, length);
    if (quoted)
        putc_unlocked('"', out);
    if (how & QUOTE_GUARD && needs_guard(text, (int64_t)length))
        putc_unlocked('\'', out);
    for (const char *p = text; *p; p++) {
        if (*p == '"')
            putc_unlocked('"', out);
        putc_unlocked(*p, out);
    }
    if (quoted)
        putc_unlocked('"', out);
}

void quote_json(FILE *out, const char *text)
{
    putc_unlocked('"', out);
    for (const unsigned char *p = (const unsigned char *)text; *p; p++) {
        if (*p == '"' || *p == '\\')
            fprintf(out, "\\%c", *p);
        else if (*p < ' ')
            fprintf(out, "\\u%04x", *p);
        else
            putc_unlocked(*p, out);
    }
    putc_unlocked('"', out);
}
