#include "pool/left_out.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"

/* `counts` is trials x classes. A trial with one class is left with none. */
static int64_t count_runs(const struct labels *y, int64_t *counts)
{
    int64_t runs = 0;
    for (int64_t trial = 0; trial < y->trials; trial++) {
        int64_t *own = counts + trial * y->classes.count;
        const int64_t known = labels_count(y, trial, own);
        for (int64_t k = 0; k < y->classes.count; k++)
            runs += own[k] = own[k] > 1 && own[k] < known ? own[k] : 0;
    }
    return runs;
}

bool left_out_create(const struct labels *y, struct matrix *left_out, struct error *error)
{
    const int64_t c = y->classes.count;
    int64_t *counts = NULL, entries = 0;
    const bool ok =
        (y->trials * c <= MOST_COLUMNS || FAIL(error, "trials times classes may be at most %d", MOST_COLUMNS)) &&
        ALLOCATE(counts, y->trials * c, error) &&
        matrix_sparse(left_out, y->rows, y->trials * c, size_product(count_runs(y, counts), c), ELEMENT_F64, error);
    for (int64_t i = 0; ok && i < y->rows; i++) {
        for (int64_t trial = 0; trial < y->trials; trial++) {
            const int32_t label = labels_trial(y, trial)[i];
            for (int64_t k = 0; label != UNKNOWN && counts[trial * c + label] && k < c; k++)
                left_out->column[entries++] = (int32_t)(trial * c + k);
        }
        left_out->start[i + 1] = entries;
    }
    free(counts);
    return ok;
}

bool left_out_check(const struct matrix *left_out, const struct labels *y, struct error *error)
{
    return (matrix_is_sparse(left_out) && left_out->type == ELEMENT_F64 && left_out->rows == y->rows &&
            left_out->columns == y->trials * y->classes.count) ||
           FAIL(error, LEFT_OUT_RECORD " does not match y; run pool again");
}

double *left_out_row(const struct matrix *left_out, const struct labels *y, int64_t trial, int64_t row)
{
    const int64_t c = y->classes.count;
    for (int64_t e = left_out->start[row]; c > 0 && e + c <= left_out->start[row + 1]; e += c)
        if (left_out->column[e] == trial * c)
            return (double *)left_out->values + e;
    return NULL;
}
