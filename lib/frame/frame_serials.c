/* Columns of whole numbers that only name or count the rows. Being sorted or distinct does not make one. */
#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { FEWEST_ROWS = 10, FIRST_YEAR = 1000, LAST_YEAR = 2200, LONG_NUMBER = 10000 };

/* The last word of customer_id, PassengerId or "Order No.". */
static struct cell last_word(const char *name)
{
    const char *end = name + strlen(name);
    while (end > name && strchr(" .", end[-1]))
        end--;
    const char *start = end;
    while (start > name && (isalpha((unsigned char)start[-1]) || start[-1] == '#') &&
           !(start < end && isupper((unsigned char)*start) && islower((unsigned char)start[-1])))
        start--;
    return (struct cell){start, end - start};
}

static bool names_a_quantity(const char *name)
{
    static const char *const words[] = {"time", "date", "year", "month", "week", "day",   "hour",  "minute", "second",
                                        "age",  "step", "dose", "depth", "size", "count", "level", "length", "rank"};
    for (int64_t i = 0; i < COUNT_OF(words); i++)
        if (strcasestr(name, words[i]))
            return true;
    return strlen(name) == 1 && *name != 'i' && *name != 'X'; /* R calls an unnamed index X */
}

struct whole_numbers {
    int64_t count, distinct; /* both 0 if a value is not whole */
    double least, most;
    bool rises;
};

static struct whole_numbers profile_column(const struct frame *f, int64_t c, double *room)
{
    struct whole_numbers w = {.rises = true};
    for (int64_t i = 0; i < f->values.rows; i++) {
        double value = frame_value(f, i, c);
        if (value > floor(value))
            return (struct whole_numbers){0};
        w.rises &= w.count == 0 || !(value <= room[w.count - 1]);
        room[w.count] = value;
        w.count += !isnan(value);
    }
    if (!w.rises)
        qsort(room, (size_t)w.count, sizeof *room, compare_doubles);
    for (int64_t i = 0; i < w.count; i++)
        w.distinct += i == 0 || room[i] != room[i - 1];
    w.least = room[0];
    w.most = room[max64(w.count - 1, 0)];
    return w;
}

static bool starts_by_counting(const struct frame *f, int64_t c)
{
    return frame_value(f, 1, c) == frame_value(f, 0, c) + 1;
}

static bool counts_from(const struct frame *f, int64_t c, int64_t first)
{
    for (int64_t i = 0; i < f->values.rows; i++)
        if (frame_value(f, i, c) != (double)(first + i))
            return false;
    return true;
}

/* The plainer the name, the less the values must show. */
static bool is_serial(const struct frame *f, int64_t c, double *room)
{
    const char *name = frame_name(f, c);
    bool named_id = cell_is_among(last_word(name), "id|uid|uuid|key|serial|phone|");
    bool named_number = cell_is_among(last_word(name), "no|nr|num|number|#|idx|") ||
                        cell_is_among(cell_of(name), ID_WORDS "obs|case|record|rownames|");
    if (!named_id && !named_number && (c > 0 || names_a_quantity(name) || !starts_by_counting(f, c)))
        return false;
    struct whole_numbers w = profile_column(f, c, room);
    if (w.count < FEWEST_ROWS || (!named_id && w.distinct < w.count))
        return false;
    if (named_id)
        return 10 * w.distinct >= 9 * w.count || w.distinct > FEW_CATEGORIES;
    double span = w.most - w.least + 1;
    if (named_number)
        return span <= 2 * (double)w.count || (w.least >= LONG_NUMBER && w.most < 10 * w.least);
    bool may_be_years = w.least > FIRST_YEAR + 1 && w.most <= LAST_YEAR;
    return w.rises && span == (double)w.count && (w.least == 0 || w.least == 1 || (w.least >= 100 && !may_be_years));
}

bool frame_leave_out_serials(struct frame *f, struct error *error)
{
    int64_t features = frame_count_features(f);
    double *room;
    bool ok = ALLOCATE(room, f->values.rows, error);
    for (int64_t c = 0; ok && f->values.rows >= FEWEST_ROWS && features > 1 && c < f->width; c++)
        if (f->columns[c].role == ROLE_UNDECIDED && f->columns[c].notation <= FIGURE_PLAIN && is_serial(f, c, room)) {
            f->index_from_zero |= counts_from(f, c, 0);
            ok = counts_from(f, c, 1) || names_add(&f->other_ids, frame_name(f, c), error);
            f->columns[c].role = ROLE_IGNORED;
            f->columns[c].only_names = "serial numbers";
            features--;
        }
    free(room);
    return ok;
}
