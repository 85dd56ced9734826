#include "stream/gap.h"

#include "base/numbers.h"

#include <math.h>

void gap_add(struct gap *gap, int64_t row, double a, double b)
{
    gap->largest = fmax(gap->largest, fmax(fabs(a), fabs(b)));
    if (fabs(a - b) > gap->widest)
        *gap = (struct gap){fabs(a - b), gap->largest, a, b, row};
}

void gap_report(const struct gap *gap, double tolerance, const char *what, struct buffer *difference)
{
    if (gap->widest > tolerance * gap->largest)
        buffer_print(difference, "%s differ by up to %.3g: %.10g against %.10g in row %" PRId64, what, gap->widest,
                     gap->a, gap->b, gap->row + 1);
}

static int64_t column_at(const struct matrix *m, int64_t row, int64_t entry)
{
    if (entry >= matrix_row_start(m, row + 1))
        return INT64_MAX;
    return matrix_is_sparse(m) ? m->column[entry] : entry - row * m->columns;
}

struct gap gap_of_values(const struct matrix *a, const struct matrix *b)
{
    struct gap gap = {0};
    for (int64_t i = 0; i < a->rows; i++)
        for (int64_t p = matrix_row_start(a, i), q = matrix_row_start(b, i);;) {
            int64_t in_a = column_at(a, i, p), in_b = column_at(b, i, q), column = min64(in_a, in_b);
            if (column == INT64_MAX)
                break;
            double from_a = in_a == column ? element_value(a->type, a->values, p++) : 0;
            gap_add(&gap, i, from_a, in_b == column ? element_value(b->type, b->values, q++) : 0);
        }
    return gap;
}
