#include "table/number_header.h"

#include <math.h>
#include <string.h>

enum { ENOUGH_ROWS = 10 }; /* below the first, to show what data looks like */

/* The chance that a row of data would step as the first row does. Between the two, the user must say. */
static const double HEADER_CHANCE = 1e-3, DATA_CHANCE = 0.05;

/* A row's numbers, if they only rise or only fall; otherwise the count is 0. */
struct sequence {
    int64_t count;
    double first, step;
    bool is_even;
};

static double value_at(const struct sample *sample, int64_t row, int64_t column)
{
    double value;
    cell_read(sample_cell(sample, row, column), &value);
    return value;
}

/* Headers such as 400.0, 402.3, 404.7 have been rounded. */
static bool is_near(double step, double other)
{
    return fabs(step - other) <= 0.05 * fabs(other);
}

static struct sequence find_sequence(const struct sample *sample, int64_t row)
{
    struct sequence s = {.is_even = true};
    double last = 0;
    for (int64_t c = 0; c < sample->width; c++) {
        double value = value_at(sample, row, c);
        if (isnan(value))
            continue;
        s.first = s.count == 0 ? value : s.first;
        s.step = s.count == 1 ? value - last : s.step;
        if (s.count > 0 && !((value - last) * s.step > 0))
            return (struct sequence){0};
        s.is_even &= s.count == 0 || is_near(value - last, s.step);
        last = value;
        s.count++;
    }
    return s;
}

/* The product, over the row's steps after the first `free`, of the share of rows below that take that step too. */
static double chance_of_steps(const struct sample *sample, int64_t row, int64_t free)
{
    double chance = 1;
    for (int64_t c = 0, last = -1; c < sample->width && chance > HEADER_CHANCE / 2; c++) {
        if (isnan(value_at(sample, row, c)))
            continue;
        if (last >= 0 && free-- <= 0) {
            double step = value_at(sample, row, c) - value_at(sample, row, last), alike = 0;
            for (int64_t i = row; i < sample->count; i++)
                alike += is_near(value_at(sample, i, c) - value_at(sample, i, last), step);
            chance *= alike / (double)(sample->count - row);
        }
        last = c;
    }
    return chance;
}

/* The row's numbers that stand above words, or further from the range of their column than that is wide. */
static int64_t count_outliers(const struct sample *sample, int64_t row)
{
    int64_t outliers = 0;
    for (int64_t c = 0; c < sample->width; c++) {
        double value = value_at(sample, row, c), least = INFINITY, most = -INFINITY;
        for (int64_t i = row + 1; !isnan(value) && i < sample->count; i++) {
            least = fmin(least, value_at(sample, i, c));
            most = fmax(most, value_at(sample, i, c));
        }
        outliers += !isnan(value) && (least > most || value < 2 * least - most || value > 2 * most - least);
    }
    return outliers;
}

/* Is there a column that holds a whole number in this row, and only fractions below? */
static bool is_whole_over_fractions(const struct sample *sample, int64_t row)
{
    for (int64_t c = 0; c < sample->width; c++) {
        int64_t i = row;
        while (i < sample->count && cell_is_number(sample_cell(sample, i, c)) &&
               (strpbrk(sample_cell(sample, i, c).text, ".,") != NULL) == (i > row))
            i++;
        if (i == sample->count)
            return true;
    }
    return false;
}

static bool has_even_row_below(const struct sample *sample, int64_t row, int64_t count)
{
    struct sequence next = find_sequence(sample, row + 1);
    return next.is_even && next.count >= count;
}

/* As positions or years do. */
static bool counts_up(struct sequence s)
{
    return s.is_even && s.step == 1 && (s.first == 0 || s.first == 1 || (s.first >= 1800 && s.first <= 2100));
}

enum verdict number_header_judge(const struct sample *sample, int64_t row, bool has_names)
{
    struct sequence s = find_sequence(sample, row);
    int64_t below = sample->count - row - 1;
    bool from_zero = counts_up(s) && s.first == 0, has_corner = !cell_is_number(sample_cell(sample, row, 0));
    if (below == 0 || s.count < 2)
        return IS_DATA;
    if (below >= ENOUGH_ROWS && (s.count > 2 || counts_up(s)) && 4 * count_outliers(sample, row) >= 3 * s.count)
        return MAY_BE_HEADER;
    if (!s.is_even || (s.count < 3 && !from_zero))
        return IS_DATA;
    if (((from_zero || has_corner) && has_names) || (from_zero && sample_cell(sample, row, 0).length == 0) ||
        ((counts_up(s) || has_corner) && below * s.count >= 16 && is_whole_over_fractions(sample, row)))
        return MAY_BE_HEADER;
    if (s.count < 3 || has_even_row_below(sample, row, s.count))
        return IS_DATA;
    double chance = chance_of_steps(sample, row, !counts_up(s));
    if (chance < HEADER_CHANCE || (s.count >= 6 && (from_zero || has_corner)))
        return MAY_BE_HEADER;
    if (below >= ENOUGH_ROWS && counts_up(s) && chance < DATA_CHANCE)
        return IS_AMBIGUOUS;
    return from_zero || has_corner ? MAY_BE_DATA : IS_DATA;
}
