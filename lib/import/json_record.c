/* jansson refuses NaN and integers past 64 bits, and respells reals, so numbers are put in quotes before it sees them.
 */
#include "import/json_record.h"

#include "base/memory.h"

#include <string.h>

#define SPACE " \t\r\n"

enum { BYTES_A_VALUE = 256 }; /* in jansson's tree, at most */

void json_skip_space(struct text_place *place)
{
    for (; *place->at && strchr(SPACE, *place->at); place->at++)
        place->line += *place->at == '\n' || (*place->at == '\r' && place->at[1] != '\n');
}

/* A string that is not closed ends with its line. */
static const char *string_end(const char *open)
{
    const char *p = open + 1;
    while (*(p += strcspn(p, "\"\\\r\n")) == '\\')
        p += p[1] ? 2 : 1;
    return p + (*p == '"');
}

const char *json_bracket_end(const char *open)
{
    int64_t depth = 0;
    for (const char *p = open; *(p += strcspn(p, "\"[]{}"));) {
        depth += (*p == '[' || *p == '{') - (*p == ']' || *p == '}');
        p = *p == '"' ? string_end(p) : p + 1;
        if (depth == 0)
            return p;
    }
    return NULL;
}

static const char *digits_end(const char *p)
{
    const char *start = p;
    while (*p >= '0' && *p <= '9')
        p++;
    return p > start ? p : NULL;
}

/* NULL if no number starts here. */
static const char *number_end(const char *p)
{
    p += *p == '-';
    if (strncmp(p, "Infinity", strlen("Infinity")) == 0)
        return p + strlen("Infinity");
    p = digits_end(p);
    if (p && *p == '.')
        p = digits_end(p + 1);
    if (p && (*p == 'e' || *p == 'E'))
        p = digits_end(p + 1 + (p[1] == '+' || p[1] == '-'));
    return p;
}

/* Copy an array as one string, if it holds only numbers: an embedding then costs jansson one value. */
static bool copy_numbers(struct text_place *place, struct buffer *out)
{
    struct text_place p = *place;
    int64_t start = out->size;
    do {
        buffer_add(out, p.at == place->at ? "\"[" : ", ", 2);
        p.at++;
        json_skip_space(&p);
        const char *end = number_end(p.at);
        if (!end) {
            buffer_truncate(out, start);
            return false;
        }
        buffer_add(out, p.at, end - p.at);
        p.at = end;
        json_skip_space(&p);
    } while (*p.at == ',');
    if (*p.at != ']') {
        buffer_truncate(out, start);
        return false;
    }
    buffer_add(out, "]\"", 2);
    for (; place->line < p.line; place->line++) /* so that jansson counts the same lines */
        buffer_add(out, "\n", 1);
    place->at = p.at + 1;
    return true;
}

/* Whatever is not a number is copied as it is, for jansson to judge. */
static void copy_token(struct text_place *place, struct buffer *out)
{
    const char *p = place->at, *end = number_end(p);
    if (end) {
        buffer_add(out, "\"", 1);
        buffer_add(out, p, end - p);
        buffer_add(out, "\"", 1);
    } else if (strncmp(p, "NaN", 3) == 0) {
        end = p + 3;
        buffer_add(out, "null", 4);
    } else {
        end = *p == '"' ? string_end(p) : strchr("[]{},:", *p) ? p + 1 : p + strcspn(p, SPACE "\"[]{},:");
        buffer_add(out, p, end - p);
    }
    place->at = end;
}

static bool copy_value(struct text_place *place, struct buffer *out, struct error *error)
{
    int64_t depth = 0, values = 0;
    do {
        int64_t line = place->line;
        for (json_skip_space(place); line < place->line; line++)
            buffer_add(out, "\n", 1);
        const char c = *place->at;
        if (!c)
            break;
        if (c == '[' && depth > 0 && copy_numbers(place, out))
            continue;
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        values += c == '[' || c == '{' || c == ',';
        if (depth > MOST_JSON_DEPTH)
            return FAIL(error, "the JSON is nested deeper than the limit of %d", MOST_JSON_DEPTH);
        if (values > MOST_JSON_VALUES)
            return FAIL(error, "a record has more values than the limit of %d; write each row as a record of its own",
                        MOST_JSON_VALUES);
        copy_token(place, out);
    } while (depth > 0);
    return buffer_check(out, error) && (values * BYTES_A_VALUE < MOST_JSON_VALUES ||
                                        memory_check((double)values * BYTES_A_VALUE, "the record", NULL, error));
}

json_t *json_record_read(struct text_place *place, struct buffer *scratch, struct error *error)
{
    json_error_t fault;
    int64_t first_line = place->line;
    buffer_truncate(scratch, 0);
    bool is_whole = copy_value(place, scratch, error);
    if (!is_whole) {
        place->line = first_line;
        return NULL;
    }
    json_t *value =
        json_loadb(buffer_text(scratch), (size_t)scratch->size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &fault);
    if (value)
        return value;
    int64_t line = first_line + (fault.line > 1 ? fault.line - 1 : 0);
    if (json_error_code(&fault) == json_error_premature_end_of_input) {
        line = first_line;
        error_set(error, "the JSON is cut short");
    } else if (json_error_code(&fault) == json_error_null_character) {
        error_set(error, "a string holds \\u0000");
    } else if (line > first_line) {
        error_set(error, "bad JSON in the record from line %" PRId64 ": %s", first_line, fault.text);
    } else {
        error_set(error, "bad JSON: %s", fault.text);
    }
    place->line = line;
    return NULL;
}
