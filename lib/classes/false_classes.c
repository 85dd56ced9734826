#include "classes/false_classes.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "classes/evidence.h"
#include "text/cell.h"

#include <math.h>
#include <string.h>

/* What programs write in an empty cell, or what nobody would call a class. */
#define MISSING_WORDS "?|??|???|NaN|N/A|#N/A|<NA>|null|\\N|unlabelled|unlabeled|"
/* What people write there, but may also mean as a class. */
#define UNKNOWN_WORDS "unknown|unk|unassigned|unclassified|unsorted|undefined|missing|TBD|todo|-|.|"

enum {
    HANDFUL = 20,      /* rows of a class, or a fiftieth of all if that is more */
    MANY_NUMBERS = 20, /* more classes than a scale of grades has */
};

struct class_sizes {
    const struct labels *y;
    const int32_t *accepted; /* for each class, UNKNOWN unless it is beyond doubt */
    int64_t *size;
    int64_t known;
    int32_t largest;
    int64_t second_size;
};

static struct cell class_name(const struct labels *y, int64_t c)
{
    return cell_of(names_at(&y->classes, c));
}

/* NaN for a word. */
static double class_value(const struct labels *y, int64_t c)
{
    double value;
    struct cell name = class_name(y, c);
    name.length -= name.length > 1 && name.text[name.length - 1] == '%';
    cell_read(name, &value);
    return value;
}

/* Beside EU and SA, NA is a place. */
static bool are_two_letter_codes(const struct labels *y)
{
    for (int64_t c = 0; c < y->classes.count; c++)
        if (class_name(y, c).length != 2 || strspn(class_name(y, c).text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != 2)
            return false;
    return y->classes.count > 2;
}

static bool spells_missing(const struct labels *y, int64_t c)
{
    struct cell name = class_name(y, c);
    return cell_equals(name, "NA") ? !are_two_letter_codes(y)
                                   : cell_is_among(name, MISSING_WORDS) && !cell_equals(name, "Nan");
}

/* scikit-learn marks unknown rows with -1. But -1 and 1 is a common pair of classes, and so are -1, 0 and 1. */
static bool minus_one_is_out_of_place(const struct labels *y)
{
    bool is_sign = true;
    for (int64_t c = 0; c < y->classes.count; c++) {
        double value = class_value(y, c);
        if (value < 0 && value != -1)
            return false;
        is_sign &= fabs(value) <= 1;
    }
    return !is_sign;
}

static bool spells_unknown(const struct labels *y, int64_t c)
{
    return cell_is_among(class_name(y, c), UNKNOWN_WORDS) || (class_value(y, c) == -1 && minus_one_is_out_of_place(y));
}

static bool refuse_placeholder(const struct class_sizes *s, int64_t c, const char *why, struct error *error)
{
    struct buffer word = {0};
    buffer_add_shell_word(&word, class_name(s->y, c).text);
    error_set(error,
              "the label '%s', of %" PRId64 " row%s, %s; if it means unknown, give --unlabelled %s, and if it is a "
              "class, --class %s",
              cell_shown(class_name(s->y, c)).text, s->size[c], plural(s->size[c]), why, shown(buffer_text(&word)).text,
              shown(buffer_text(&word)).text);
    buffer_free(&word);
    return false;
}

static bool check_spellings(const struct class_sizes *s, struct error *error)
{
    for (int64_t c = 0; c < s->y->classes.count; c++) {
        bool leaves_nothing = c == s->largest && s->known == s->y->rows && s->size[c] > s->second_size;
        bool is_common = leaves_nothing || (2 * s->size[c] > s->known && s->size[c] > HANDFUL);
        if (s->accepted[c] == UNKNOWN && (spells_missing(s->y, c) || (is_common && spells_unknown(s->y, c))))
            return refuse_placeholder(s, c, "is a usual mark of a missing label", error);
    }
    return true;
}

/* Beside one other class it is a class itself: without it there would be nothing to tell apart. */
static bool check_largest(const struct class_sizes *s, const struct matrix *x, struct error *error)
{
    const struct labels *y = s->y;
    int64_t most = s->size[s->largest];
    /* None and -1 are often true classes, so they count only as a reason to allow the others more rows. */
    bool is_suspect = cell_is_among(class_name(y, s->largest), "none|") || class_value(y, s->largest) == -1;
    int64_t handful = is_suspect ? most / 4 : min64(max64(HANDFUL, y->rows / 50), most / 4);
    if (s->accepted[s->largest] != UNKNOWN || y->classes.count < 3 || 2 * most <= y->rows || most <= HANDFUL ||
        s->second_size > handful)
        return true;
    bool is_placeholder = 10 * most >= 9 * y->rows && (is_suspect || s->second_size <= HANDFUL);
    if (evidence_is_available(x) && !evidence_of_mixture(x, y, s->largest, &is_placeholder, error))
        return false;
    return !is_placeholder ||
           refuse_placeholder(s, s->largest,
                              "looks like a placeholder: the other classes have a handful each, scattered among them",
                              error);
}

/* Classes repeat, or are a short scale or a run of whole numbers. Measurements are none of these. */
static bool are_measurements(const struct class_sizes *s)
{
    int64_t classes = s->y->classes.count, singles = 0, fractions = 0, shortest = INT64_MAX, longest = 0;
    double least = INFINITY, most = -INFINITY;
    for (int64_t c = 0; c < classes; c++) {
        double value = class_value(s->y, c);
        if (isnan(value) || s->accepted[c] != UNKNOWN)
            return false;
        singles += s->size[c] == 1;
        /* Half stars are grades. */
        fractions += classes > MANY_NUMBERS ? value != floor(value) : 2 * value != floor(2 * value);
        least = fmin(least, value);
        most = fmax(most, value);
        shortest = min64(shortest, class_name(s->y, c).length);
        longest = max64(longest, class_name(s->y, c).length);
    }
    if (3 * fractions > classes)
        return classes > MANY_NUMBERS ? 10 * singles >= classes : classes >= 6 && 3 * singles >= classes;
    bool are_codes = shortest == longest || most - least < 50 * (double)classes;
    return classes > MANY_NUMBERS && 4 * singles >= 3 * classes && !are_codes;
}

static bool check_variety(const struct class_sizes *s, struct error *error)
{
    const struct labels *y = s->y;
    bool are_ids = s->known == y->rows && y->classes.count > MANY_NUMBERS && 4 * y->classes.count > 3 * s->known;
    for (int64_t c = 0; c < y->classes.count; c++)
        are_ids &= s->accepted[c] == UNKNOWN;
    if (!are_ids && !are_measurements(s))
        return true;
    struct buffer word = {0};
    buffer_add_shell_word(&word, class_name(y, 0).text);
    error_set(error,
              "%" PRId64 " rows have %" PRId64 " different labels, from '%s' to '%s', which look more like %s than "
              "classes; seep predicts classes, so name another column or group the values into ranges, or, if they "
              "are classes, give --class %s",
              s->known, y->classes.count, cell_shown(class_name(y, 0)).text,
              cell_shown(class_name(y, y->classes.count - 1)).text, are_ids ? "ids or measurements" : "measurements",
              shown(buffer_text(&word)).text);
    buffer_free(&word);
    return false;
}

bool false_classes_refuse(const struct labels *y, const struct names *accepted, const struct matrix *x,
                          struct error *error)
{
    if (y->classes.count == 0)
        return true;
    int32_t *match = classes_match(&y->classes, accepted, error);
    struct class_sizes s = {.y = y, .accepted = match};
    bool ok = match && ALLOCATE(s.size, y->classes.count, error);
    if (ok) {
        s.known = labels_count(y, 0, s.size);
        for (int32_t c = 1; c < y->classes.count; c++) {
            s.second_size = max64(s.second_size, min64(s.size[c], s.size[s.largest]));
            s.largest = s.size[c] > s.size[s.largest] ? c : s.largest;
        }
        ok = check_spellings(&s, error) && check_largest(&s, x, error) && check_variety(&s, error);
    }
    free(s.size);
    free(match);
    return ok;
}

void false_classes_warn(const struct labels *y, const struct names *accepted)
{
    for (int64_t c = 0; c < y->classes.count; c++)
        if ((spells_missing(y, c) || spells_unknown(y, c)) && names_find(accepted, class_name(y, c).text) < 0) {
            struct buffer word = {0};
            buffer_add_shell_word(&word, class_name(y, c).text);
            notice("warning: '%s' is taken for a class; if it means unknown, give --unlabelled %s",
                   class_name(y, c).text, buffer_text(&word));
            buffer_free(&word);
        }
}
