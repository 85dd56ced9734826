#include "views/join.h"

#include "base/memory.h"
#include "code/column_statistics.h"

#include <math.h>

/* The step's words are the views' names, and its numbers one of these for each. */
struct view_scale {
    double columns, factor;
};

static void fill_row(const struct view_scale *scales, const struct matrix *const *views, int64_t count, int64_t i,
                     double *row, struct matrix *out)
{
    int64_t at = matrix_row_start(out, i), offset = 0;
    for (int64_t v = 0; v < count; offset += views[v++]->columns) {
        const struct matrix *x = views[v];
        const int64_t first = matrix_row_start(x, i), entries = matrix_row_start(x, i + 1) - first;
        elements_to_f64(x->type, element_at(x->type, x->values, first), entries, row);
        for (int64_t e = 0; e < entries; e++) {
            row[e] *= scales[v].factor;
            if (matrix_is_sparse(out))
                out->column[at + e] = (int32_t)(offset + (matrix_is_sparse(x) ? x->column[first + e] : e));
        }
        elements_from_f64(out->type, row, entries, element_at(out->type, out->values, at));
        at += entries;
    }
    if (matrix_is_sparse(out))
        out->start[i + 1] = at;
}

static bool apply(const struct fit_step *step, const struct matrix *const *views, struct matrix *out,
                  struct error *error)
{
    const struct view_scale *scales = (const struct view_scale *)step->numbers;
    const int64_t count = step->words.count, rows = views[0]->rows;
    int64_t columns = 0, entries = 0;
    bool is_sparse = false;
    enum element type = ELEMENT_F32;
    for (int64_t v = 0; v < count; v++) {
        if (scales[v].columns != (double)views[v]->columns || views[v]->rows != rows)
            return FAIL(error, "the join was fitted to %.0f columns of %s, and these rows have %" PRId64,
                        scales[v].columns, names_at(&step->words, v), views[v]->columns);
        columns += views[v]->columns;
        entries += matrix_entries(views[v]);
        is_sparse |= matrix_is_sparse(views[v]);
        type = views[v]->type == ELEMENT_F64 ? ELEMENT_F64 : type;
    }
    if (columns > MOST_COLUMNS)
        return FAIL(error, "the views have %" PRId64 " columns together, and the limit is %d", columns, MOST_COLUMNS);
    double *row;
    const bool ok =
        ALLOCATE(row, columns, error) && (is_sparse ? matrix_sparse(out, rows, columns, entries, type, error)
                                                    : matrix_dense(out, rows, columns, type, error));
    for (int64_t i = 0; ok && i < rows; i++)
        fill_row(scales, views, count, i, row, out);
    free(row);
    return ok;
}

bool join_views(const struct names *names, const struct matrix *const *views, const double *weights, struct matrix *out,
                struct fit *fit, struct error *error)
{
    struct fit_step *step = fit_add(fit, JOIN_STEP, 2 * names->count, error);
    if (!step || !names_copy(names, &step->words, error))
        return false;
    for (int64_t v = 0; v < names->count; v++) {
        struct column_statistics *columns = measure_columns(views[v], error);
        if (!columns)
            return false;
        double spread = 0;
        for (int64_t j = 0; j < views[v]->columns; j++)
            spread = hypot(spread, columns[j].deviation);
        free(columns);
        const double factor = sqrt(weights[v]) / spread;
        ((struct view_scale *)step->numbers)[v] =
            (struct view_scale){(double)views[v]->columns, isfinite(factor) ? factor : 0};
    }
    return apply(step, views, out, error);
}

bool join_replay(const struct fit_step *step, const struct bundle *records, struct matrix *out, struct error *error)
{
    const struct matrix *views[MOST_RECORDS];
    const int64_t count = step->words.count;
    if (count < 1 || count > MOST_RECORDS || step->count != 2 * count)
        return FAIL_CORRUPT(error, "its join step has %" PRId64 " numbers for %" PRId64 " views", step->count, count);
    for (int64_t v = 0; v < count; v++)
        if (!(views[v] = bundle_get(records, names_at(&step->words, v), &matrix_record, error)))
            return FAIL(error, "the saved run joins %s, which the new rows lack", names_at(&step->words, v));
    return apply(step, views, out, error);
}
