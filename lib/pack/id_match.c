#include "pack/id_match.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NUMBER = 64, SPREADSHEET_DIGITS = 15, DOUBLE_DIGITS = 17 };

/* From here on a spreadsheet shows, and saves, a number with an exponent and a few digits. */
#define LEAST_ABBREVIATED 1e11L

#define KEEP_AS_TEXT "keep the ids as text when a spreadsheet opens the file"

struct numeric_id {
    long double value;
    int64_t row;
};

struct written_number {
    long double value;
    int digits; /* from the first that is not zero to the last */
    bool has_exponent, is_padded;
};

static bool read_number(struct cell id, struct written_number *n)
{
    char text[LONGEST_NUMBER];
    double rough;
    if (id.length >= LONGEST_NUMBER || cell_read(id, &rough) == CELL_MISSING || isnan(rough))
        return false;
    snprintf(text, sizeof text, "%.*s", (int)id.length, id.text);
    char *mark = strpbrk(text, ".,");
    if (mark)
        *mark = '.';
    int end = (int)strcspn(text, "eE");
    *n = (struct written_number){.value = strtold(text, NULL), .has_exponent = text[end]};
    n->is_padded =
        text[0] == '+' || (text[0] == '0' && isdigit((unsigned char)text[1])) || (mark && text[end - 1] == '0');
    for (int i = 0, seen = 0; i < end; i++) {
        seen += isdigit((unsigned char)text[i]) && (seen > 0 || text[i] != '0');
        n->digits = text[i] > '0' && text[i] <= '9' ? seen : n->digits;
    }
    return true;
}

/* The values that could have been written like this. */
struct range {
    long double least, most;
};

/* Excel cuts off the digits past its fifteenth; other programs round them, or round to a double. */
static struct range possible_values(struct written_number n)
{
    long double below = 0, above = 0;
    if (n.value < LEAST_ABBREVIATED)
        return (struct range){n.value, n.value};
    int length = snprintf(NULL, 0, "%.0Lf", floorl(n.value));
    int kept = n.has_exponent && n.digits < SPREADSHEET_DIGITS ? n.digits : SPREADSHEET_DIGITS;
    if (n.digits <= kept && length > kept) {
        long double unit = powl(10, length - kept);
        below = unit / 2;
        above = kept == SPREADSHEET_DIGITS ? unit - 1 : below;
    } else if (n.value >= 0x1p53L && (n.has_exponent ? n.digits <= DOUBLE_DIGITS : (double)n.value == n.value)) {
        n.value = (double)n.value;
        below = above = ldexpl(1, ilogbl(n.value) - 53);
    }
    return (struct range){n.value - below, n.value + above};
}

/* Would a spreadsheet have changed it, and could it not be the result of such a change? */
static bool is_fragile(struct written_number n)
{
    struct range range = possible_values(n);
    return n.is_padded || n.has_exponent || (n.digits > SPREADSHEET_DIGITS && range.least == range.most);
}

struct id_matcher id_matcher_start(const struct id_lookup *lookup, bool is_exact)
{
    struct id_matcher m = {.lookup = lookup, .is_exact = is_exact, .paths = {.ids = lookup->ids}};
    for (int64_t row = 0; !m.has_fragile_ids && row < lookup->ids->count; row++) {
        struct cell id = cell_of(names_at(lookup->ids, row));
        struct written_number n;
        bool is_plain =
            id.text[0] != '0' && id.length <= SPREADSHEET_DIGITS && (int64_t)strspn(id.text, "0123456789") == id.length;
        m.has_fragile_ids = !is_plain && read_number(id, &n) && (is_fragile(n) || n.digits > SPREADSHEET_DIGITS);
    }
    return m;
}

void id_matcher_free(struct id_matcher *m)
{
    path_index_free(&m->paths);
    path_index_free(&m->skipped);
    free(m->numbers);
    *m = (struct id_matcher){0};
}

static int64_t find_as_written(const struct id_matcher *m, struct cell id)
{
    const struct id_lookup *lookup = m->lookup;
    struct cell bare = cell_unguarded(id);
    int64_t row = name_index_find(&lookup->index, lookup->ids, bare.text, bare.length);
    return row >= 0 ? row : name_index_find(&lookup->index, lookup->ids, id.text, id.length);
}

enum id_state id_matcher_state(const struct id_matcher *m, struct cell id)
{
    struct written_number n;
    if (!m->has_fragile_ids || !read_number(id, &n))
        return ID_ORDINARY;
    return find_as_written(m, id) < 0 ? ID_DAMAGED : is_fragile(n) ? ID_INTACT : ID_ORDINARY;
}

static int compare_numeric_ids(const void *a, const void *b)
{
    const struct numeric_id *first = a, *second = b;
    if (first->value != second->value)
        return first->value < second->value ? -1 : 1;
    return (first->row > second->row) - (first->row < second->row);
}

static bool sort_numbers(struct id_matcher *m, struct error *error)
{
    const struct names *ids = m->lookup->ids;
    if (!ALLOCATE(m->numbers, ids->count, error))
        return false;
    struct written_number n;
    for (int64_t row = 0; row < ids->count; row++)
        if (read_number(cell_of(names_at(ids, row)), &n))
            m->numbers[m->number_count++] = (struct numeric_id){n.value, row};
    qsort(m->numbers, (size_t)m->number_count, sizeof *m->numbers, compare_numeric_ids);
    return true;
}

/* The place of the first number that is not below the value. */
static int64_t first_from(const struct id_matcher *m, long double value)
{
    int64_t low = 0, high = m->number_count;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (m->numbers[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *id_at(const struct id_matcher *m, int64_t place)
{
    return names_at(m->lookup->ids, m->numbers[place].row);
}

/* Fails if the id could be what became of one of the data's. */
static bool check_data_is_intact(const struct id_matcher *m, struct cell id, long double value, struct error *error)
{
    int64_t next = first_from(m, value);
    for (int64_t place = next - (next > 0); place <= next && place < m->number_count; place++) {
        struct written_number n;
        if (read_number(cell_of(id_at(m, place)), &n) && possible_values(n).least <= value &&
            value <= possible_values(n).most)
            return FAIL(error, "the id '%s' is not in the data, where it may have been rounded to '%s'; " KEEP_AS_TEXT,
                        cell_shown(id).text, id_at(m, place));
    }
    return true;
}

/* row holds the row with this very id, or -1. */
static bool find_number(struct id_matcher *m, struct cell id, struct written_number n, int64_t *row,
                        struct error *error)
{
    if (!m->numbers && !sort_numbers(m, error))
        return false;
    struct range range = possible_values(n);
    int64_t place = first_from(m, range.least);
    if (place + 1 < m->number_count && m->numbers[place + 1].value <= range.most)
        return FAIL(error, "the id '%s' could be '%s' or '%s', since a spreadsheet %s; " KEEP_AS_TEXT "%s",
                    cell_shown(id).text, id_at(m, place), id_at(m, place + 1),
                    range.least < range.most ? "rounds long numbers" : "drops zeros from numbers",
                    *row >= 0 ? ", or give --exact-ids if none has" : "");
    if (place == m->number_count || m->numbers[place].value > range.most)
        return check_data_is_intact(m, id, n.value, error);
    *row = m->numbers[place].row;
    return true;
}

/* As 2-Sep, which was the gene SEPT2, or Jan-12, which was 1-12. */
static bool looks_like_date(struct cell id)
{
    static const char months[] = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|";
    return id.length >= 5 && id.length <= 6 &&
           ((id.text[3] == '-' && cell_is_among((struct cell){id.text, 3}, months)) ||
            (id.text[id.length - 4] == '-' && cell_is_among((struct cell){id.text + id.length - 3, 3}, months)));
}

bool id_matcher_find(struct id_matcher *m, struct cell id, bool is_intact, int64_t *row, struct error *error)
{
    if (m->lookup->ids->count == 0)
        return id_lookup_require(m->lookup, id, row, error);
    struct written_number n;
    *row = find_as_written(m, id);
    if (*row >= 0 && (m->is_exact || is_intact || !m->has_fragile_ids))
        return true;
    if (m->is_exact)
        return id_lookup_refuse(m->lookup, id, error);
    if (read_number(cell_unguarded(id), &n)) {
        if (!(*row >= 0 && is_fragile(n)) && !find_number(m, id, n, row, error))
            return false;
    } else if (*row < 0 && path_has_extension(id) && !path_index_find(&m->paths, cell_unguarded(id), row, error)) {
        return false;
    }
    if (*row < 0 && looks_like_date(id))
        return FAIL(error, "the id '%s' is not in the data, and may have been turned into a date; " KEEP_AS_TEXT,
                    cell_shown(id).text);
    return *row >= 0 || id_lookup_refuse(m->lookup, id, error);
}

bool id_matcher_is_skipped(struct id_matcher *m, struct cell id, bool *is_skipped, struct error *error)
{
    const struct names *skipped = m->skipped.ids;
    *is_skipped = false;
    if (!skipped || find_as_written(m, id) >= 0)
        return true;
    id = cell_unguarded(id);
    for (int64_t i = 0; !*is_skipped && i < skipped->count; i++)
        *is_skipped = strlen(names_at(skipped, i)) == (size_t)id.length &&
                      memcmp(names_at(skipped, i), id.text, (size_t)id.length) == 0;
    int64_t place = -1, row = -1;
    if (*is_skipped || m->is_exact || !path_has_extension(id))
        return true;
    if (!path_index_find(&m->skipped, id, &place, error) ||
        (place >= 0 && !path_index_find(&m->paths, id, &row, error)))
        return false;
    *is_skipped = place >= 0;
    return row < 0 || FAIL(error, "the id '%s' could mean %s, or %s, which was skipped; give more of its path",
                           cell_shown(id).text, names_at(m->lookup->ids, row), names_at(skipped, place));
}
