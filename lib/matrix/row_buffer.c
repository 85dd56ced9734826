#include "matrix/row_buffer.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

static bool add_pattern(struct row_buffer *buffer, const struct matrix *source, int64_t from, int64_t to,
                        struct error *error)
{
    struct matrix *m = &buffer->m;
    if (!GROW(m->start, buffer->start_room, m->rows + to - from + 1, error))
        return false;
    m->start[0] = 0;
    const int64_t held = m->start[m->rows], entries = source->start[to] - source->start[from];
    if (!GROW(m->column, buffer->column_room, held + entries + 1, error))
        return false;
    for (int64_t i = from + 1; i <= to; i++)
        m->start[m->rows + i - from] = held + source->start[i] - source->start[from];
    memcpy(m->column + held, source->column + source->start[from], (size_t)entries * sizeof *m->column);
    return true;
}

bool row_buffer_add(struct row_buffer *buffer, const struct matrix *source, int64_t from, int64_t to,
                    struct error *error)
{
    struct matrix *m = &buffer->m;
    from = max64(from, 0);
    to = min64(to, source->rows);
    if (from >= to)
        return true;
    if (m->values && m->columns != source->columns)
        return FAIL(error, "rows of %" PRId64 " and of %" PRId64 " values cannot be compared", m->columns,
                    source->columns);
    m->columns = source->columns;
    m->type = source->type;
    if (matrix_is_sparse(source) && !add_pattern(buffer, source, from, to, error))
        return false;
    const int64_t held = matrix_entries(m), size = element_size(m->type);
    const int64_t first = matrix_row_start(source, from), entries = matrix_row_start(source, to) - first;
    if (!grow(&m->values, &buffer->value_room, held + entries + 1, (size_t)size, error))
        return false;
    memcpy(element_at(m->type, m->values, held), element_at(m->type, source->values, first), (size_t)(entries * size));
    m->rows += to - from;
    return true;
}
