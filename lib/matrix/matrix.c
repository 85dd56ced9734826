#include "matrix/matrix.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/vectorised.h"

#include <string.h>

bool matrix_dense(struct matrix *m, int64_t rows, int64_t columns, enum element type, struct error *error)
{
    *m = (struct matrix){.rows = rows, .columns = columns, .type = type};
    m->values = allocate(size_product(rows, columns), (size_t)element_size(type), error);
    return m->values;
}

bool matrix_sparse(struct matrix *m, int64_t rows, int64_t columns, int64_t entries, enum element type,
                   struct error *error)
{
    *m = (struct matrix){.rows = rows, .columns = columns, .type = type};
    m->values = allocate(entries, (size_t)element_size(type), error);
    if (m->values && ALLOCATE(m->start, rows + 1, error) && ALLOCATE(m->column, entries, error))
        return true;
    matrix_free(m);
    return false;
}

void matrix_free(struct matrix *m)
{
    free(m->values);
    free(m->start);
    free(m->column);
    *m = (struct matrix){0};
}

static void convert(const struct matrix *m, int64_t first, int64_t count, enum element working_type, void *out)
{
    if (working_type == ELEMENT_F64)
        elements_to_f64(m->type, element_at(m->type, m->values, first), count, out);
    else
        elements_to_f32(m->type, element_at(m->type, m->values, first), count, out);
}

static void expand_rows(const struct matrix *m, int64_t first, int64_t count, enum element working_type, void *out)
{
    if (!matrix_is_sparse(m)) {
        convert(m, first * m->columns, count * m->columns, working_type, out);
        return;
    }
    memset(out, 0, (size_t)(count * m->columns * element_size(working_type)));
    for (int64_t i = 0; i < count; i++)
        for (int64_t e = m->start[first + i]; e < m->start[first + i + 1]; e++)
            convert(m, e, 1, working_type, element_at(working_type, out, i * m->columns + m->column[e]));
}

void matrix_rows_f64(const struct matrix *m, int64_t first, int64_t count, double *out)
{
    expand_rows(m, first, count, ELEMENT_F64, out);
}

void matrix_rows_f32(const struct matrix *m, int64_t first, int64_t count, float *out)
{
    expand_rows(m, first, count, ELEMENT_F32, out);
}

bool matrix_densify(const struct matrix *m, enum element working_type, struct matrix *out, struct error *error)
{
    if (!matrix_dense(out, m->rows, m->columns, working_type, error))
        return false;
    expand_rows(m, 0, m->rows, working_type, out->values);
    return true;
}

bool matrix_convert(const struct matrix *m, enum element working_type, struct matrix *out, struct error *error)
{
    if (!matrix_is_sparse(m))
        return matrix_densify(m, working_type, out, error);
    int64_t entries = matrix_entries(m);
    if (!matrix_sparse(out, m->rows, m->columns, entries, working_type, error))
        return false;
    memcpy(out->start, m->start, (size_t)(m->rows + 1) * sizeof *m->start);
    memcpy(out->column, m->column, (size_t)entries * sizeof *m->column);
    convert(m, 0, entries, working_type, out->values);
    return true;
}

static inline void copy_values(const struct matrix *m, int64_t from, int64_t count, struct matrix *out, int64_t to)
{
    int64_t size = element_size(m->type);
    memcpy((char *)out->values + to * size, (const char *)m->values + from * size, (size_t)(count * size));
}

bool matrix_take_rows(const struct matrix *m, const int64_t *rows, int64_t count, struct matrix *out,
                      struct error *error)
{
    int64_t entries = 0;
    for (int64_t i = 0; i < count; i++)
        entries += matrix_row_start(m, rows[i] + 1) - matrix_row_start(m, rows[i]);
    if (!(matrix_is_sparse(m) ? matrix_sparse(out, count, m->columns, entries, m->type, error)
                              : matrix_dense(out, count, m->columns, m->type, error)))
        return false;
    for (int64_t i = 0, to = 0; i < count; i++) {
        int64_t from = matrix_row_start(m, rows[i]), length = matrix_row_start(m, rows[i] + 1) - from;
        copy_values(m, from, length, out, to);
        if (matrix_is_sparse(out)) {
            memcpy(out->column + to, m->column + from, (size_t)length * sizeof *m->column);
            out->start[i + 1] = to + length;
        }
        to += length;
    }
    return true;
}

/* Both sides of a tile stay in the first cache. */
enum { TILE = 64 };

/* Called with a constant size, so that each copy becomes one instruction. */
static inline void transpose_tile(const struct matrix *m, int64_t top, int64_t left, int64_t size, char *out)
{
    const char *in = m->values;
    int64_t rows = m->rows, columns = m->columns;
    for (int64_t j = left; j < min64(left + TILE, columns); j++)
        for (int64_t i = top; i < min64(top + TILE, rows); i++)
            memcpy(out + (j * rows + i) * size, in + (i * columns + j) * size, (size_t)size);
}

static void transpose_dense(const struct matrix *m, struct matrix *out)
{
    int64_t size = element_size(m->type), down = ceil_div(m->rows, TILE);
#pragma omp parallel for
    for (int64_t tile = 0; tile < down * ceil_div(m->columns, TILE); tile++) {
        int64_t top = tile % down * TILE, left = tile / down * TILE;
        if (size == 8)
            transpose_tile(m, top, left, 8, out->values);
        else if (size == 4)
            transpose_tile(m, top, left, 4, out->values);
        else if (size == 2)
            transpose_tile(m, top, left, 2, out->values);
        else
            transpose_tile(m, top, left, 1, out->values);
    }
}

static void transpose_sparse(const struct matrix *m, struct matrix *out)
{
    /* start[j] first marks the end of row j, and walks back to its beginning as the row fills. */
    for (int64_t e = 0; e < matrix_entries(m); e++)
        out->start[m->column[e]]++;
    for (int64_t j = 0; j < out->rows; j++)
        out->start[j + 1] += out->start[j];
    for (int64_t i = m->rows - 1; i >= 0; i--)
        for (int64_t e = m->start[i]; e < m->start[i + 1]; e++) {
            int64_t to = --out->start[m->column[e]];
            out->column[to] = (int32_t)i;
            if (m->type == ELEMENT_F32)
                ((float *)out->values)[to] = ((const float *)m->values)[e];
            else
                copy_values(m, e, 1, out, to);
        }
}

bool matrix_transpose(const struct matrix *m, struct matrix *out, struct error *error)
{
    if (matrix_is_sparse(m)) {
        if (!matrix_sparse(out, m->columns, m->rows, matrix_entries(m), m->type, error))
            return false;
        transpose_sparse(m, out);
    } else {
        if (!matrix_dense(out, m->columns, m->rows, m->type, error))
            return false;
        transpose_dense(m, out);
    }
    return true;
}

/* Without an early exit, so that the loop vectorises. */
VECTORISED static bool ascend(const int32_t *column, int64_t count)
{
    int32_t descents = 0;
    for (int64_t e = 1; e < count; e++)
        descents |= -(column[e] <= column[e - 1]);
    return !descents;
}

bool matrix_row_is_ordered(const struct matrix *m, int64_t i)
{
    const int64_t first = m->start[i], end = m->start[i + 1];
    return end <= first ||
           (m->column[first] >= 0 && m->column[end - 1] < m->columns && ascend(m->column + first, end - first));
}

bool matrix_check(const struct matrix *m, struct error *error)
{
    for (int64_t i = 0; matrix_is_sparse(m) && i < m->rows; i++)
        if (!matrix_row_is_ordered(m, i))
            return FAIL(error, "row %" PRId64 " has a column out of order or of range", i + 1);

    int64_t bad = elements_find_non_finite(m->type, m->values, matrix_entries(m)), row = 0;
    if (bad < 0)
        return true;
    while (matrix_row_start(m, row + 1) <= bad)
        row++;
    int64_t column = matrix_is_sparse(m) ? m->column[bad] : bad - row * m->columns;
    return FAIL(error, "row %" PRId64 ", column %" PRId64 " is NaN or infinite", row + 1, column + 1);
}
