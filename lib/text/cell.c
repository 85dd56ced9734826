#include "text/cell.h"

#include "text/number.h"
#include "text/quote.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct cell cell_of(const char *text)
{
    return (struct cell){text, (int64_t)strlen(text)};
}

struct cell cell_unguarded(struct cell cell)
{
    return quote_is_guarded(cell.text, cell.length) ? (struct cell){cell.text + 1, cell.length - 1} : cell;
}

enum cell_kind cell_read(struct cell cell, double *value)
{
    cell = cell_trimmed(cell);
    if (number_parse(cell.text, cell.length, '.', value) && isfinite(*value))
        return CELL_NUMBER;
    if (number_parse(cell.text, cell.length, ',', value) && isfinite(*value) && cell.text[cell.length - 1] != ',')
        return CELL_COMMA_NUMBER;
    *value = NAN;
    return cell.length == 0 || cell_equals(cell, "NA") || cell_is_among(cell, "?|nan|-nan|") ? CELL_MISSING : CELL_WORD;
}

bool cell_is_number(struct cell cell)
{
    double value;
    cell_read(cell, &value);
    return !isnan(value);
}

bool cell_equals(struct cell cell, const char *text)
{
    return strncmp(cell.text, text, (size_t)cell.length) == 0 && text[cell.length] == '\0';
}

bool cell_is_among(struct cell cell, const char *words)
{
    for (const char *end; (end = strchr(words, '|')); words = end + 1)
        if (end - words == cell.length && strncasecmp(cell.text, words, (size_t)cell.length) == 0)
            return true;
    return false;
}

struct shown cell_shown(struct cell cell)
{
    struct shown shown;
    int64_t length = cell.length, most = sizeof shown.text - sizeof "...";
    if (length > most)
        for (length = most; length > 0 && (cell.text[length] & 0xc0) == 0x80;) /* not within a character */
            length--;
    snprintf(shown.text, sizeof shown.text, "%.*s%s", (int)length, cell.text, length < cell.length ? "..." : "");
    return shown;
}

struct shown shown(const char *text)
{
    return cell_shown(cell_of(text));
}
