/* The map's rows are read at random, so it goes through in panels that are one cache line wide. */
#include "code/sparse_product.h"

#include "base/memory.h"
#include "base/numbers.h"

enum { LINE = 64, VECTORS = 4, MOST_IN_LINE = LINE / sizeof(float), AHEAD = 16 };

typedef float __attribute__((vector_size(LINE / VECTORS))) singles;
typedef double __attribute__((vector_size(LINE / VECTORS))) doubles;

union line {
    singles singles[VECTORS];
    doubles doubles[VECTORS];
};

/* Row i of x, whose values are of this precision, times the panel. Sums in a union would be kept in memory. */
static inline __attribute__((always_inline)) union line row_times_panel(enum element precision, const struct matrix *x,
                                                                        int64_t i, const union line *panel)
{
    singles single_sum[VECTORS] = {0};
    doubles double_sum[VECTORS] = {0};
    const int64_t last = x->start[x->rows] - 1;
    for (int64_t e = x->start[i]; e < x->start[i + 1]; e++) {
        __builtin_prefetch(&panel[x->column[min64(e + AHEAD, last)]]);
        const union line *from = &panel[x->column[e]];
        for (int v = 0; v < VECTORS; v++)
            if (precision == ELEMENT_F32)
                single_sum[v] += ((const float *)x->values)[e] * from->singles[v];
            else
                double_sum[v] += ((const double *)x->values)[e] * from->doubles[v];
    }
    union line sum;
    for (int v = 0; v < VECTORS; v++)
        if (precision == ELEMENT_F32)
            sum.singles[v] = single_sum[v];
        else
            sum.doubles[v] = double_sum[v];
    return sum;
}

static void multiply_by_panels(const struct matrix *x, const double *map, const double *scale, const double *offset,
                               union line *panel, struct matrix *out)
{
    const int64_t width = out->columns, in_line = LINE / (int64_t)element_size(x->type);
    for (int64_t left = 0; left < width; left += in_line) {
        const int64_t count = min64(in_line, width - left);
#pragma omp parallel for
        for (int64_t j = 0; j < x->columns; j++)
            elements_from_f64(x->type, map + j * width + left, count, &panel[j]);
#pragma omp parallel for schedule(dynamic, 64)
        for (int64_t i = 0; i < x->rows; i++) {
            const union line line = x->type == ELEMENT_F32 ? row_times_panel(ELEMENT_F32, x, i, panel)
                                                           : row_times_panel(ELEMENT_F64, x, i, panel);
            double sum[MOST_IN_LINE];
            elements_to_f64(x->type, &line, count, sum);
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
                    ALLOCATE(room, (x->columns + 1) * LINE, error);
    if (ok)
        multiply_by_panels(x->type == precision ? x : &converted, map, scale, offset,
                           (union line *)(room + -(uintptr_t)room % LINE), out);
    matrix_free(&converted);
    free(room);
    return ok;
}
