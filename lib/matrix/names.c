#include "matrix/names.h"

#include "base/memory.h"
#include "matrix/limits.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

bool names_add_bytes(struct names *names, const char *text, int64_t length, struct error *error)
{
    if (length > MOST_TEXT)
        return FAIL(error, "a text of %" PRId64 " bytes is past the limit of %d", length, MOST_TEXT);
    if (length > 0 && memchr(text, '\0', (size_t)length))
        return FAIL(error, "a text holds a NUL byte");
    if (!GROW(names->start, names->capacity, names->count + 1, error))
        return false;
    names->start[names->count] = names->text.size;
    buffer_add(&names->text, text, length);
    buffer_add(&names->text, "", 1);
    if (!buffer_check(&names->text, error))
        return false;
    names->count++;
    return true;
}

bool names_add(struct names *names, const char *text, struct error *error)
{
    return names_add_bytes(names, text, (int64_t)strlen(text), error);
}

bool names_take(const struct names *names, const int64_t *rows, int64_t count, struct names *out, struct error *error)
{
    *out = (struct names){0};
    for (int64_t i = 0; i < count; i++)
        if (!names_add(out, names_at(names, rows ? rows[i] : i), error)) {
            names_free(out);
            return false;
        }
    return true;
}

bool names_copy(const struct names *names, struct names *out, struct error *error)
{
    return names_take(names, NULL, names->count, out, error);
}

bool names_equal(const struct names *a, const struct names *b)
{
    return a->text.size == b->text.size &&
           memcmp(buffer_text(&a->text), buffer_text(&b->text), (size_t)a->text.size) == 0;
}

int64_t names_find(const struct names *names, const char *text)
{
    for (int64_t i = 0; i < names->count; i++)
        if (strcmp(names_at(names, i), text) == 0)
            return i;
    return -1;
}

void names_free(struct names *names)
{
    free(names->start);
    buffer_free(&names->text);
    *names = (struct names){0};
}

static bool is_negative_number(const char *text)
{
    return text[0] == '-' && isdigit((unsigned char)text[1]);
}

int compare_naturally(const char *a, const char *b)
{
    bool a_negative = is_negative_number(a), b_negative = is_negative_number(b);
    if (a_negative != b_negative)
        return a_negative ? -1 : 1;
    return a_negative ? strverscmp(b, a) : strverscmp(a, b);
}

const char *row_id(const struct names *ids, int64_t row, struct row_number *room)
{
    if (ids && ids->count > 0)
        return names_at(ids, row);
    /* snprintf would take a third of the time of writing the predictions. */
    char *digits = room->text + sizeof room->text - 1;
    *digits = '\0';
    uint64_t left = (uint64_t)(row + 1);
    do
        *--digits = (char)('0' + left % 10);
    while ((left /= 10) > 0);
    return digits;
}
