#include "code/distinct.h"

#include "base/memory.h"
#include "code/scaling.h"
#include "matrix/copies.h"

/* Zero rows get -1. */
static bool split_by_direction(const struct matrix *m, int32_t *first, struct error *error)
{
    struct matrix exact = {0}, rounded = {0};
    const bool ok = matrix_convert(m, ELEMENT_F64, &exact, error) &&
                    scale_in_place(&exact, 0, &(struct scaling){.unit = true}, NULL, error) &&
                    matrix_convert(&exact, ELEMENT_F32, &rounded, error) &&
                    copies_split_by_matrix(&rounded, first, error);
    for (int64_t i = 0; ok && i < m->rows; i++)
        first[i] = row_is_zero(&rounded, i) ? -1 : first[i];
    matrix_free(&exact);
    matrix_free(&rounded);
    return ok;
}

bool distinct_rows(const struct matrix *m, bool by_direction, struct distinct *out, struct error *error)
{
    *out = (struct distinct){0};
    if (!ALLOCATE(out->source, m->rows, error) || !ALLOCATE(out->original, m->rows, error) ||
        !(by_direction ? split_by_direction : copies_split_by_matrix)(m, out->original, error))
        return false;
    const int64_t count = copies_list_originals(out->original, m->rows, out->source);
    if (m->type == element_working_type(m->type))
        return matrix_take_rows(m, out->source, count, &out->rows, error);
    struct matrix taken = {0};
    bool ok = matrix_take_rows(m, out->source, count, &taken, error) &&
              matrix_convert(&taken, element_working_type(m->type), &out->rows, error);
    matrix_free(&taken);
    return ok;
}

void distinct_free(struct distinct *d)
{
    matrix_free(&d->rows);
    free(d->source);
    free(d->original);
    *d = (struct distinct){0};
}
