/* The step's numbers are the count of columns that it takes, and then those that it keeps, ascending from 0. */
#include "code/used_columns.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

/* A filter keeps some tens of bytes for a column, so with fewer than these it keeps some tens of MiB. */
enum { MANY_COLUMNS = 1 << 18 };

bool has_many_empty_columns(const struct matrix *x)
{
    return matrix_is_sparse(x) && x->columns > max64(MANY_COLUMNS, matrix_entries(x));
}

static void keep_sparse(struct matrix *x, const double *kept, int64_t count)
{
    int64_t entries = 0;
    for (int64_t i = 0, e = 0; i < x->rows; x->start[++i] = entries)
        for (; e < x->start[i + 1]; e++) {
            const double *found = bsearch(&(double){x->column[e]}, kept, (size_t)count, sizeof *kept, compare_doubles);
            if (!found)
                continue;
            memmove(element_at(x->type, x->values, entries), element_at(x->type, x->values, e), element_size(x->type));
            x->column[entries++] = (int32_t)(found - kept);
        }
}

static void keep_dense(struct matrix *x, const double *kept, int64_t count)
{
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t k = 0; k < count; k++)
            memmove(element_at(x->type, x->values, i * count + k),
                    element_at(x->type, x->values, i * x->columns + (int64_t)kept[k]), element_size(x->type));
}

bool used_columns_replay(const struct fit_step *step, struct matrix *x, struct error *error)
{
    if (step->count < 2 || step->numbers[0] != (double)x->columns)
        return FAIL(error, "the step %s was not fitted to rows of %" PRId64 " columns", step->kind, x->columns);
    const double *kept = step->numbers + 1;
    const int64_t count = step->count - 1;
    for (int64_t k = 0; k < count; k++)
        if (kept[k] < (k ? kept[k - 1] + 1 : 0) || kept[k] > (double)(x->columns - 1))
            return FAIL(error, "the stream is corrupt: its step %s lists a column out of place", step->kind);
    (matrix_is_sparse(x) ? keep_sparse : keep_dense)(x, kept, count);
    x->columns = count;
    return true;
}

bool drop_empty_columns(struct matrix *x, struct fit *fit, struct error *error)
{
    const int64_t entries = matrix_entries(x);
    int32_t *used;
    if (!matrix_is_sparse(x) || x->columns == 0)
        return true;
    if (!ALLOCATE(used, entries + 1, error))
        return false;
    memcpy(used, x->column, (size_t)entries * sizeof *used);
    qsort(used, (size_t)entries, sizeof *used, compare_int32s);
    int64_t count = 1; /* a matrix without entries keeps its first column */
    for (int64_t e = 1; e < entries; e++)
        if (used[e] != used[count - 1])
            used[count++] = used[e];
    struct fit_step *step = fit_add(fit, USED_COLUMNS_STEP, 1 + count, error);
    for (int64_t k = 0; step && k <= count; k++)
        step->numbers[k] = k ? used[k - 1] : (double)x->columns;
    free(used);
    return step && used_columns_replay(step, x, error);
}
