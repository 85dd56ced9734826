#include "array/entries.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"

#include <string.h>

enum { MOST_EMPTY_ROWS = 1000000 };

bool entries_check_shape(int64_t rows, int64_t columns, int64_t entries, struct error *error)
{
    if (rows < 0 || columns < 0 || rows > MOST_ROWS || columns > MOST_COLUMNS)
        return FAIL(error, "a matrix of %" PRId64 " x %" PRId64 " is past the limit of %d rows and %d columns", rows,
                    columns, MOST_ROWS, MOST_COLUMNS);
    if (rows - MOST_EMPTY_ROWS > entries)
        return FAIL(error, "%" PRId64 " rows, with entries in at most %" PRId64 ", are past the limit of %d empty rows",
                    rows, entries, MOST_EMPTY_ROWS);
    return true;
}

static int compare_entries(const void *first, const void *second)
{
    const struct edge *a = first, *b = second;
    return a->to != b->to ? compare_int32s(&a->to, &b->to) : compare_int32s(&a->from, &b->from);
}

/* m is float64. Repeated entries are added in the order of the file. */
static bool sort_rows(struct matrix *m, struct error *error)
{
    struct edge_list row = {0};
    double *values = m->values;
    int64_t kept = 0;
    bool ok = true;
    for (int64_t i = 0; ok && i < m->rows; i++) {
        row.count = 0;
        for (int64_t e = m->start[i]; ok && e < m->start[i + 1]; e++)
            ok = edge_list_add(&row, row.count, m->column[e], values[e], error);
        if (row.count > 1)
            qsort(row.edges, (size_t)row.count, sizeof *row.edges, compare_entries);
        m->start[i] = kept;
        for (int64_t e = 0; e < row.count; e++) {
            if (e > 0 && row.edges[e].to == row.edges[e - 1].to) {
                values[kept - 1] += row.edges[e].weight;
            } else {
                m->column[kept] = row.edges[e].to;
                values[kept++] = row.edges[e].weight;
            }
        }
    }
    m->start[m->rows] = kept;
    free(row.edges);
    return ok;
}

static bool convert_in_place(struct matrix *m, enum element type, struct error *error)
{
    struct matrix converted;
    if (m->type == type)
        return true;
    if (!matrix_convert(m, type, &converted, error))
        return false;
    matrix_free(m);
    *m = converted;
    return true;
}

/* Each key is a column above a place in the row. A radix sort, a byte at a time; returns which array holds the result.
 */
static uint64_t *sort_keys(uint64_t *keys, uint64_t *spare, int64_t count, int64_t columns)
{
    for (int shift = 0; (columns - 1) >> shift > 0; shift += 8) {
        int64_t start[257] = {0};
        for (int64_t e = 0; e < count; e++)
            start[(keys[e] >> (32 + shift) & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            start[digit + 1] += start[digit];
        for (int64_t e = 0; e < count; e++)
            spare[start[keys[e] >> (32 + shift) & 255]++] = keys[e];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

/* In place and in any type, unless a column is repeated; then that row is left as it is, and so are those after it. */
static bool sort_distinct(struct matrix *m, bool *in_order, struct error *error)
{
    int64_t capacity = 0, size = element_size(m->type);
    uint64_t *room = NULL;
    bool ok = true;
    *in_order = true;
    for (int64_t i = 0; ok && *in_order && i < m->rows; i++) {
        int64_t count = m->start[i + 1] - m->start[i];
        if (matrix_row_is_ordered(m, i))
            continue;
        ok = grow(&room, &capacity, 3 * count, sizeof *room, error);
        if (!ok)
            break;
        int32_t *column = m->column + m->start[i];
        for (int64_t e = 0; e < count; e++)
            room[e] = (uint64_t)column[e] << 32 | (uint32_t)e;
        const uint64_t *keys = sort_keys(room, room + count, count, m->columns);
        for (int64_t e = 1; e < count; e++)
            *in_order &= keys[e - 1] >> 32 != keys[e] >> 32;
        char *values = element_at(m->type, m->values, m->start[i]);
        const char *before = memcpy(room + 2 * count, values, (size_t)(count * size));
        for (int64_t e = 0; *in_order && e < count; e++) {
            column[e] = (int32_t)(keys[e] >> 32);
            memcpy(values + e * size, before + (uint32_t)keys[e] * size, (size_t)size);
        }
    }
    free(room);
    return ok;
}

bool entries_tidy(struct matrix *m, int64_t stored, struct error *error)
{
    bool in_order = true;
    for (int64_t i = 0; i < m->rows; i++) {
        if (m->start[0] != 0 || m->start[i] > m->start[i + 1] || m->start[i + 1] > stored)
            return FAIL(error, "the sparse matrix is corrupt: its pointers are out of order or of range");
        if (matrix_row_is_ordered(m, i))
            continue;
        in_order = false;
        for (int64_t e = m->start[i]; e < m->start[i + 1]; e++)
            if (m->column[e] < 0 || m->column[e] >= m->columns)
                return FAIL(error, "the sparse matrix is corrupt: entry %" PRId64 " lies outside it", e + 1);
    }
    if (!in_order && !sort_distinct(m, &in_order, error))
        return false;
    enum element type = element_working_type(m->type);
    return in_order ||
           (convert_in_place(m, ELEMENT_F64, error) && sort_rows(m, error) && convert_in_place(m, type, error));
}

bool entries_gather(const struct edge_list *list, int64_t rows, int64_t columns, struct matrix *out,
                    struct error *error)
{
    if (!entries_check_shape(rows, columns, list->count, error) ||
        !matrix_sparse(out, rows, columns, list->count, ELEMENT_F64, error))
        return false;
    for (int64_t e = 0; e < list->count; e++)
        out->start[list->edges[e].from]++;
    for (int64_t i = 0; i < rows; i++)
        out->start[i + 1] += out->start[i];
    for (int64_t e = list->count - 1; e >= 0; e--) {
        int64_t place = --out->start[list->edges[e].from];
        out->column[place] = list->edges[e].to;
        ((double *)out->values)[place] = list->edges[e].weight;
    }
    return entries_tidy(out, list->count, error);
}
