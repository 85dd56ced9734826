/* The step's first number is the count of columns that it takes. */
#include "code/projection.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/blas.h"

#include <string.h>

static const char KIND[] = "projection";
enum { BLOCK_VALUES = 1 << 20 };

double *projection_add(struct fit *fit, int64_t columns, int64_t width, struct error *error)
{
    struct fit_step *step = fit_add(fit, KIND, 1 + (columns + 1) * width, error);
    if (!step)
        return NULL;
    step->numbers[0] = (double)columns;
    return step->numbers + 1;
}

bool projection_owns_step(const struct fit_step *step)
{
    return strcmp(step->kind, KIND) == 0;
}

static bool project(const struct matrix *x, const double *map, struct matrix *z, struct error *error)
{
    int64_t d = x->columns, width = z->columns, block = max64(1, BLOCK_VALUES / (d + width));
    struct arena arena = {.error = error};
    double *in = ARENA_TAKE(&arena, double, block *d), *out = ARENA_TAKE(&arena, double, block *width);
    for (int64_t first = 0; first < x->rows && !arena.failed; first += block) {
        int64_t count = min64(block, x->rows - first);
        for (int64_t i = 0; i < count; i++)
            memcpy(out + i * width, map + d * width, width * sizeof *out);
        matrix_rows_f64(x, first, count, in);
        multiply_f64(count, width, d, 1, as_is(in, d), as_is(map, width), 1, out, width);
        elements_from_f64(z->type, out, count * width, element_at(z->type, z->values, first * width));
    }
    return arena_free(&arena);
}

bool projection_replay(const struct fit_step *step, struct matrix *x, struct error *error)
{
    if (step->count < 2 || step->numbers[0] != (double)x->columns || (step->count - 1) % (x->columns + 1) != 0)
        return FAIL(error, "the saved projection does not fit rows of %" PRId64 " columns", x->columns);
    struct matrix z = {0};
    if (!matrix_dense(&z, x->rows, (step->count - 1) / (x->columns + 1), element_working_type(x->type), error) ||
        !project(x, step->numbers + 1, &z, error) || !matrix_check(&z, error)) {
        matrix_free(&z);
        return false;
    }
    matrix_free(x);
    *x = z;
    return true;
}
