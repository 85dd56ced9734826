/* The map goes through in panels of a few registers' width, each against a few rows at a time. */
#include "code/dense_product.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "base/vectorised.h"

#include <math.h>
#include <string.h>

/* The sums of a tile take 10 of the 16 registers. */
enum { TILE_ROWS = 5, REGISTERS = 2, PANEL = REGISTERS * REGISTER_BYTES / sizeof(float), BLOCK_ROWS = 8 * TILE_ROWS };

INLINED void multiply_tile(const float *rows, int64_t d, const float_register *panel, float tile[TILE_ROWS][PANEL])
{
    float_register sum[TILE_ROWS][REGISTERS] = {0};
    for (int64_t j = 0; j < d; j++)
        for (int i = 0; i < TILE_ROWS; i++)
            for (int r = 0; r < REGISTERS; r++)
                sum[i][r] += rows[i * d + j] * panel[j * REGISTERS + r];
    memcpy(tile, sum, sizeof sum);
}

/* The mean is taken off in double precision, since it may be far larger than what is left. */
VECTORISED static void multiply_block(float *rows, int64_t count, int64_t d, const double *mean, double scale,
                                      const float *panels, int64_t width, float *out)
{
    for (int64_t i = 0; i < count; i++)
        for (int64_t j = 0; j < d; j++)
            rows[i * d + j] = (float)((rows[i * d + j] - mean[j]) * scale);
    for (int64_t left = 0; left < width; left += PANEL)
        for (int64_t top = 0; top < count; top += TILE_ROWS) {
            float tile[TILE_ROWS][PANEL];
            multiply_tile(rows + top * d, d, (const float_register *)(panels + left * d), tile);
            for (int64_t i = top; i < min64(top + TILE_ROWS, count); i++)
                if (left + PANEL <= width)
                    memcpy(out + i * width + left, tile[i - top], sizeof *tile);
                else
                    memcpy(out + i * width + left, tile[i - top], (size_t)(width - left) * sizeof **tile);
        }
}

/* Returns the size that was taken out of the map. Put into the rows, it keeps both within the range of a float. */
static double cut_into_panels(const double *map, int64_t d, int64_t width, float *panels)
{
    double largest = 0;
    for (int64_t k = 0; k < d * width; k++)
        largest = fabs(map[k]) > largest ? fabs(map[k]) : largest;
    const double scale = isnormal(largest) ? ldexp(1, ilogb(largest)) : 1, inverse = 1 / scale;
    for (int64_t left = 0; left < width; left += PANEL)
        for (int64_t j = 0; j < d; j++)
            for (int64_t k = 0; k < min64(PANEL, width - left); k++)
                panels[left * d + j * PANEL + k] = (float)(map[j * width + left + k] * inverse);
    return scale;
}

bool dense_product(const struct matrix *x, const double *mean, const double *map, struct matrix *out,
                   struct error *error)
{
    const int64_t d = x->columns, width = out->columns, block = min64(BLOCK_ROWS, x->rows + TILE_ROWS);
    struct arena arena = {.error = error};
    float *rooms = ARENA_TAKE(&arena, float, size_product(threads_count(), size_product(block, d)));
    char *bytes = ARENA_TAKE(&arena, char, size_product(d + 1, (width + PANEL) * (int64_t)sizeof(float)));
    if (arena.failed)
        return arena_free(&arena);
    float *panels = (float *)(bytes + -(uintptr_t)bytes % REGISTER_BYTES);
    const double scale = cut_into_panels(map, d, width, panels);
#pragma omp parallel for schedule(dynamic)
    for (int64_t first = 0; first < x->rows; first += BLOCK_ROWS) {
        const int64_t count = min64(BLOCK_ROWS, x->rows - first);
        float *rows = rooms + thread_number() * block * d;
        matrix_rows_f32(x, first, count, rows);
        multiply_block(rows, count, d, mean, scale, panels, width, (float *)out->values + first * width);
    }
    return arena_free(&arena);
}
