#include "search/space.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "search/kernel_choice.h"

#include <math.h>

const char *const metric_names[] = {"cosine", "dot", "euclidean", NULL};

/* Within these, products and sums of two rows neither overflow nor lose digits to underflow. */
static const double least_length2 = 1e-280, most_length2 = 1e300;

/*
 * The dot product of two sparse rows or their squared distance, by ascending column and without a branch on it.
 * For rows that share no column, the second is exactly the sum of their squared lengths.
 */
static inline __attribute__((always_inline)) double merge_rows(enum cell cell, bool difference, struct row a,
                                                               struct row b)
{
    double both = 0, only_a = 0, only_b = 0;
    int64_t p = 0, q = 0;
    while (p < a.count && q < b.count) {
        const int in_a = a.column[p] <= b.column[q], in_b = b.column[q] <= a.column[p];
        const double x = cell_at(cell, a.values, p), y = cell_at(cell, b.values, q);
        both += (difference ? (x - y) * (x - y) : x * y) * (in_a & in_b);
        only_a += x * x * !in_b;
        only_b += y * y * !in_a;
        p += in_a;
        q += in_b;
    }
    for (; difference && p < a.count; p++)
        only_a += cell_at(cell, a.values, p) * cell_at(cell, a.values, p);
    for (; difference && q < b.count; q++)
        only_b += cell_at(cell, b.values, q) * cell_at(cell, b.values, q);
    return difference ? both + (only_a + only_b) : both;
}

static double dot(const struct space *space, struct row a, struct row b)
{
    if (!a.column)
        return space->kernels->dot(space->cell, a.values, b.values, a.count);
    return space->cell == CELL_F32 ? merge_rows(CELL_F32, false, a, b) : merge_rows(CELL_F64, false, a, b);
}

static double distance2(const struct space *space, struct row a, struct row b)
{
    if (!a.column)
        return space->kernels->distance2(space->cell, a.values, b.values, a.count);
    return space->cell == CELL_F32 ? merge_rows(CELL_F32, true, a, b) : merge_rows(CELL_F64, true, a, b);
}

double space_similarity(const struct space *space, int64_t i, int64_t j)
{
    const struct row a = space_row(space, i), b = space_row(space, j);
    if (space->metric == METRIC_EUCLIDEAN)
        return 0 - sqrt(distance2(space, a, b));
    if (space->metric == METRIC_DOT)
        return dot(space, a, b);

    /* One root of the product makes the cosine of identical rows exactly 1. */
    const double product = space->length2[i] * space->length2[j];
    const double lengths = isnormal(product) ? sqrt(product) : sqrt(space->length2[i]) * sqrt(space->length2[j]);
    const double cosine = lengths > 0 ? dot(space, a, b) / lengths : 0;
    return cosine > 1 ? 1 : cosine < -1 ? -1 : cosine;
}

static bool is_zero(const struct space *space, struct row row)
{
    for (int64_t c = 0; space->cell == CELL_F64 && c < row.count; c++)
        if (cell_at(CELL_F64, row.values, c) != 0)
            return false;
    return true;
}

static bool measure_rows(struct space *space, struct error *error)
{
    if (!ALLOCATE(space->length2, space->rows, error))
        return false;
    double longest2 = 0;
#pragma omp parallel for reduction(max : longest2) if (space->rows > 1000)
    for (int64_t i = 0; i < space->rows; i++) {
        const struct row row = space_row(space, i);
        space->length2[i] = dot(space, row, row);
        longest2 = fmax(longest2, space->length2[i]);
    }
    space->longest = sqrt(longest2);

    const bool tiny_rows_matter = space->metric == METRIC_COSINE || longest2 < least_length2;
    for (int64_t i = 0; i < space->rows; i++) {
        const double length2 = space->length2[i];
        const bool too_small = tiny_rows_matter && length2 < least_length2 && !is_zero(space, space_row(space, i));
        if (too_small || !(length2 <= most_length2))
            return FAIL(error, "row %" PRId64 " has values too %s to square; rescale the data",
                        i + 1 - (i < space->part[0].rows ? 0 : space->part[0].rows), too_small ? "small" : "large");
        space->zero_rows += length2 == 0;
    }
    return true;
}

/* Both parts must have one layout and one type. */
static bool adopt(struct space *space, int p, const struct matrix *m, bool sparse, enum element type,
                  struct error *error)
{
    space->part[p] = *m;
    if (m->type == type && matrix_is_sparse(m) == sparse)
        return true;
    space->owns[p] =
        sparse ? matrix_convert(m, type, &space->part[p], error) : matrix_densify(m, type, &space->part[p], error);
    return space->owns[p];
}

bool space_open_two(struct space *space, const struct matrix *first, const struct matrix *second, enum metric metric,
                    struct error *error)
{
    *space = (struct space){.metric = metric,
                            .rows = first->rows + (second ? second->rows : 0),
                            .columns = first->columns,
                            .kernels = kernels_best()};
    const struct matrix *other = second ? second : first;
    if (other->columns != first->columns)
        return FAIL(error, "rows of %" PRId64 " and of %" PRId64 " columns cannot be compared", first->columns,
                    other->columns);
    if (space->rows > INT32_MAX)
        return FAIL(error, "%" PRId64 " rows are too many to compare", space->rows);

    const bool sparse = matrix_is_sparse(first) && matrix_is_sparse(other);
    const bool bytes = first->type == ELEMENT_U8 && other->type == ELEMENT_U8 && !first->start && !other->start;
    const bool doubles = first->type == ELEMENT_F64 || other->type == ELEMENT_F64;
    const enum element type = bytes ? ELEMENT_U8 : doubles ? ELEMENT_F64 : ELEMENT_F32;
    space->cell = bytes ? CELL_U8 : doubles ? CELL_F64 : CELL_F32;
    if (adopt(space, 0, first, sparse, type, error) && (!second || adopt(space, 1, second, sparse, type, error)) &&
        measure_rows(space, error))
        return true;
    space_free(space);
    return false;
}

bool space_open(struct space *space, const struct matrix *m, enum metric metric, struct error *error)
{
    return space_open_two(space, m, NULL, metric, error);
}

void space_free(struct space *space)
{
    for (int p = 0; p < 2; p++)
        if (space->owns[p])
            matrix_free(&space->part[p]);
    free(space->length2);
    *space = (struct space){0};
}
