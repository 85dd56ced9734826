/* Matrices in a stream: blocks of dense rows, or of row lengths, columns and values. The value is a row_buffer. */
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/row_buffer.h"
#include "stream/gap.h"
#include "stream/record.h"

static bool read_head(struct reader *reader, void *value, struct error *error)
{
    struct row_buffer *g = value;
    int64_t type, is_sparse;
    if (!get_count(reader, &g->m.columns, 0, MOST_ROWS, "columns", error) ||
        !get_count(reader, &type, 0, ELEMENT_TYPES - 1, "an element type", error) ||
        !get_count(reader, &is_sparse, 0, 1, "a layout", error))
        return false;
    g->m.type = (enum element)type;
    if (g->m.columns > MOST_COLUMNS)
        return FAIL(error, "%" PRId64 " columns is past the limit of %d", g->m.columns, MOST_COLUMNS);
    return is_sparse ? matrix_sparse(&g->m, 0, g->m.columns, 0, g->m.type, error)
                     : matrix_dense(&g->m, 0, g->m.columns, g->m.type, error);
}

static void write_head(struct writer *writer, const void *value)
{
    const struct matrix *m = value;
    put_count(writer, m->columns);
    put_count(writer, m->type);
    put_count(writer, matrix_is_sparse(m));
}

static bool reserve(void *value, int64_t rows, struct error *error)
{
    struct row_buffer *g = value;
    return matrix_is_sparse(&g->m) ||
           grow(&g->m.values, &g->value_room, size_product(rows, g->m.columns), (size_t)element_size(g->m.type), error);
}

static bool append_pattern(struct reader *reader, struct row_buffer *g, int64_t rows, struct error *error)
{
    struct matrix *m = &g->m;
    for (int64_t i = m->rows; i < m->rows + rows; i++) {
        uint32_t length;
        if (!get_bytes(reader, &length, sizeof length, error) || !GROW(m->start, g->start_room, i + 2, error))
            return false;
        if (length > m->columns)
            return FAIL_CORRUPT(error, "a row has more entries than there are columns");
        m->start[i + 1] = m->start[i] + length;
    }
    int64_t from = m->start[m->rows], to = m->start[m->rows + rows];
    return GROW(m->column, g->column_room, to, error) &&
           get_bytes(reader, m->column + from, (to - from) * (int64_t)sizeof *m->column, error);
}

static bool append_block(struct reader *reader, void *value, int64_t rows, struct error *error)
{
    struct row_buffer *g = value;
    struct matrix *m = &g->m;
    if (matrix_is_sparse(m) && !append_pattern(reader, g, rows, error))
        return false;
    int64_t from = matrix_entries(m), to = matrix_row_start(m, m->rows + rows), size = element_size(m->type);
    if (!grow(&m->values, &g->value_room, to, (size_t)size, error) ||
        !get_bytes(reader, element_at(m->type, m->values, from), (to - from) * size, error))
        return false;

    bool is_valid = elements_find_non_finite(m->type, element_at(m->type, m->values, from), to - from) < 0;
    for (int64_t i = m->rows; matrix_is_sparse(m) && i < m->rows + rows; i++)
        is_valid = is_valid && matrix_row_is_ordered(m, i);
    m->rows += rows;
    return is_valid || matrix_check(m, error);
}

static int64_t write_block(struct writer *writer, const void *value, int64_t first)
{
    const struct matrix *m = value;
    int64_t from = matrix_row_start(m, first), size = element_size(m->type), end = first + 1;
    while (end < m->rows && (matrix_row_start(m, end) - from) * size + 4 * (end - first) < BLOCK_BYTES)
        end++;
    int64_t entries = matrix_row_start(m, end) - from;
    put_count(writer, end - first);
    if (matrix_is_sparse(m)) {
        for (int64_t i = first; i < end; i++)
            put_bytes(writer, &(uint32_t){(uint32_t)(m->start[i + 1] - m->start[i])}, sizeof(uint32_t));
        PUT_ARRAY(writer, m->column + from, entries);
    }
    put_bytes(writer, element_at(m->type, m->values, from), entries * size);
    return end - first;
}

static void forget_rows(void *value)
{
    ((struct matrix *)value)->rows = 0;
}

static int64_t count_rows(const void *value)
{
    return ((const struct matrix *)value)->rows;
}

static bool take_rows(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error)
{
    return matrix_take_rows(value, rows, count, out, error);
}

static bool is_finite(const void *value)
{
    const struct matrix *m = value;
    return elements_find_non_finite(m->type, m->values, matrix_entries(m)) < 0;
}

static void free_value(void *value)
{
    matrix_free(value);
}

enum { PROBES = 512 };

static double dot(const double *a, const double *b, int64_t count)
{
    double sum = 0;
    for (int64_t k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}

/* Codes promise only their inner products: each row's with itself, and with rows spread evenly through the record. */
static bool gap_of_products(const struct matrix *a, const struct matrix *b, struct gap *gap, struct error *error)
{
    struct matrix p = {0}, q = {0};
    bool ok = matrix_densify(a, ELEMENT_F64, &p, error) && matrix_densify(b, ELEMENT_F64, &q, error);
    const double *x = p.values, *y = q.values;
    int64_t probes = min64(a->rows, PROBES);
    for (int64_t i = 0; ok && i < a->rows; i++)
        for (int64_t probe = 0; probe <= probes; probe++) {
            int64_t j = probe < probes ? probe * a->rows / probes : i;
            gap_add(gap, i, dot(x + i * p.columns, x + j * p.columns, p.columns),
                    dot(y + i * q.columns, y + j * q.columns, q.columns));
        }
    matrix_free(&p);
    matrix_free(&q);
    return ok;
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct matrix *a = first, *b = second;
    if (a->rows != b->rows || (a->columns != b->columns && !how->are_codes)) {
        buffer_print(how->difference, "%" PRId64 " x %" PRId64 " against %" PRId64 " x %" PRId64, a->rows, a->columns,
                     b->rows, b->columns);
        return true;
    }
    struct gap gap = gap_of_values(a, b);
    if (how->are_codes && gap.widest > 0) {
        gap = (struct gap){0};
        if (!gap_of_products(a, b, &gap, error))
            return false;
    }
    gap_report(&gap, how->tolerance, how->are_codes ? "inner products" : "values", how->difference);
    return true;
}

static bool summarise_blocks(struct reader *reader, struct block_cursor *cursor, void *value, struct buffer *text,
                             struct error *error)
{
    struct matrix *block = value;
    int64_t entries = 0;
    for (; !cursor->at_end; entries += matrix_entries(block))
        if (!record_next_block(reader, cursor, block, error))
            return false;
    buffer_print(text, "%" PRId64 " x %" PRId64 " %s, ", cursor->next, block->columns, element_name(block->type));
    if (matrix_is_sparse(block))
        buffer_print(text, "sparse, %" PRId64 " entries", entries);
    else
        buffer_print(text, "dense");
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_matrix(to, value, to->columns, error);
}

const struct record_type matrix_record = {
    .name = "matrix",
    .size = sizeof(struct row_buffer),
    .axes = ROW_AXIS,
    .read = read_head,
    .write = write_head,
    .reserve = reserve,
    .append_block = append_block,
    .write_block = write_block,
    .forget_rows = forget_rows,
    .rows = count_rows,
    .take_rows = take_rows,
    .is_finite = is_finite,
    .compares_any_shape = true,
    .compare = compare,
    .summarise_blocks = summarise_blocks,
    .export_value = export_value,
    .free = free_value,
};
