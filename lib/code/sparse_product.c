/* The map's rows are read at random, so it goes through in panels that are whole cache lines wide. */
#include "code/sparse_product.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/vectorised.h"

enum { LINE = 64, IN_LINE = LINE / REGISTER_BYTES, AHEAD = 16 };

/* A panel has as many lines as the registers can sum, if it then still fits in the last cache. */
enum { MOST_LINES = 5, MOST_IN_PANEL = MOST_LINES * (LINE / sizeof(float)), MOST_PANEL_BYTES = 8 << 20 };

union line {
    float_register singles[IN_LINE];
    double_register doubles[IN_LINE];
};

/* Row i of x, whose values are of this precision, times the panel. Sums in a union would be kept in memory. */
INLINED void sum_lines(enum element precision, int lines, const struct matrix *x, int64_t i, const union line *panel,
                       union line *sum)
{
    float_register single_sum[MOST_LINES * IN_LINE] = {0};
    double_register double_sum[MOST_LINES * IN_LINE] = {0};
    const int64_t last = x->start[x->rows] - 1;
    for (int64_t e = x->start[i]; e < x->start[i + 1]; e++) {
        const union line *from = panel + (int64_t)x->column[e] * lines;
        const union line *soon = panel + (int64_t)x->column[min64(e + AHEAD, last)] * lines;
        for (int l = 0; l < lines; l++)
            __builtin_prefetch(soon + l);
#pragma GCC unroll 20
        for (int v = 0; v < lines * IN_LINE; v++)
            if (precision == ELEMENT_F32)
                single_sum[v] += ((const float *)x->values)[e] * from[v / IN_LINE].singles[v % IN_LINE];
            else
                double_sum[v] += ((const double *)x->values)[e] * from[v / IN_LINE].doubles[v % IN_LINE];
    }
#pragma GCC unroll 20
    for (int v = 0; v < lines * IN_LINE; v++)
        if (precision == ELEMENT_F32)
            sum[v / IN_LINE].singles[v % IN_LINE] = single_sum[v];
        else
            sum[v / IN_LINE].doubles[v % IN_LINE] = double_sum[v];
}

INLINED void sum_in_precision(int lines, const struct matrix *x, int64_t i, const union line *panel, union line *sum)
{
    if (x->type == ELEMENT_F32)
        sum_lines(ELEMENT_F32, lines, x, i, panel, sum);
    else
        sum_lines(ELEMENT_F64, lines, x, i, panel, sum);
}

/* Each precision and count of lines gets a loop of its own. */
VECTORISED static void row_times_panel(int lines, const struct matrix *x, int64_t i, const union line *panel,
                                       union line *sum)
{
    switch (lines) {
    case 1:
        sum_in_precision(1, x, i, panel, sum);
        break;
    case 2:
        sum_in_precision(2, x, i, panel, sum);
        break;
    case 3:
        sum_in_precision(3, x, i, panel, sum);
        break;
    case 4:
        sum_in_precision(4, x, i, panel, sum);
        break;
    default:
        sum_in_precision(MOST_LINES, x, i, panel, sum);
    }
}

static int64_t lines_that_fit(const struct matrix *x)
{
    return max64(min64(MOST_PANEL_BYTES / LINE / max64(x->columns, 1), MOST_LINES), 1);
}

static void multiply_by_panels(const struct matrix *x, const double *map, const double *scale, const double *offset,
                               union line *panel, struct matrix *out)
{
    const int64_t width = out->columns, in_line = LINE / (int64_t)element_size(x->type);
    const int64_t in_panel = lines_that_fit(x) * in_line;
    for (int64_t left = 0; left < width; left += in_panel) {
        const int64_t count = min64(in_panel, width - left);
        const int lines = (int)ceil_div(count, in_line);
#pragma omp parallel for
        for (int64_t j = 0; j < x->columns; j++)
            elements_from_f64(x->type, map + j * width + left, count, panel + j * lines);
#pragma omp parallel for schedule(dynamic, 64)
        for (int64_t i = 0; i < x->rows; i++) {
            union line product[MOST_LINES];
            double sum[MOST_IN_PANEL];
            row_times_panel(lines, x, i, panel, product);
            elements_to_f64(x->type, product, count, sum);
            for (int64_t k = 0; k < count; k++)
                sum[k] -= (scale ? scale[i] : 1) * offset[left + k];
            elements_from_f64(out->type, sum, count, element_at(out->type, out->values, i * width + left));
        }
    }
}

bool sparse_product(const struct matrix *x, const double *map, const double *scale, const double *offset,
                    enum element precision, struct matrix *out, struct error *error)
{
    struct matrix converted = {0};
    char *room = NULL;
    const bool ok = (x->type == precision || matrix_convert(x, precision, &converted, error)) &&
                    ALLOCATE(room, (x->columns * lines_that_fit(x) + 1) * LINE, error);
    if (ok)
        multiply_by_panels(x->type == precision ? x : &converted, map, scale, offset,
                           (union line *)(room + -(uintptr_t)room % LINE), out);
    matrix_free(&converted);
    free(room);
    return ok;
}
