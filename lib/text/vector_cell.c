#include "text/vector_cell.h"

#include "text/number.h"

#include <math.h>
#include <string.h>

#define SPACE " \t\r\n"

static bool take(const char **p, const char *word)
{
    bool found = strncasecmp(*p, word, strlen(word)) == 0;
    *p += found ? strlen(word) : 0;
    return found;
}

/* What follows the number at p, or NULL. In a list, NumPy 2 writes np.float32(0.1). */
static const char *scan_coordinate(const char *p, double *value)
{
    const char *end = number_scan(p, value);
    if (end)
        return isfinite(*value) ? end : NULL;
    *value = NAN;
    if (take(&p, "nan") || take(&p, "null"))
        return p;
    if (!take(&p, "np.float32(") && !take(&p, "np.float64(") && !take(&p, "np.float16("))
        return NULL;
    end = number_scan(p, value);
    return end && *end == ')' && isfinite(*value) ? end + 1 : NULL;
}

int64_t vector_cell_read(const char *text, double *values, int64_t room)
{
    const char *p = text + strspn(text, SPACE);
    bool is_call = take(&p, "array(") || take(&p, "tensor(");
    const char *close = take(&p, "[[") ? "]]" : take(&p, "[") ? "]" : take(&p, "{") ? "}" : take(&p, "(") ? ")" : "";
    /* Without brackets, whole numbers are more likely a telephone number, and (1, 2) an interval. */
    bool is_bare = *close == '\0' || *close == ')';
    int64_t count = 0;
    for (p += strspn(p, SPACE); *p && *p != *close; count++) {
        double value;
        const char *end = scan_coordinate(p, &value);
        if (!end || !strchr(SPACE ",;]})", *end)) {
            bool has_dots = strncmp(p + strspn(p, "+-0123456789"), "...", 3) == 0 || take(&p, "\xe2\x80\xa6") ||
                            (end && strncmp(end, "..", 2) == 0);
            return has_dots && count > 0 && *close ? VECTOR_CUT_SHORT : NOT_A_VECTOR;
        }
        if (count < room)
            values[count] = value;
        p = end + strspn(end, SPACE);
        p += *p == ',' || *p == ';';
        p += strspn(p, SPACE);
    }
    if (!take(&p, close))
        return !*p && count > 1 ? VECTOR_CUT_SHORT : NOT_A_VECTOR;
    if (is_bare && (count < 2 || !strchr(text, '.')))
        return NOT_A_VECTOR;
    return is_call || !p[strspn(p, SPACE)] ? count : NOT_A_VECTOR;
}
