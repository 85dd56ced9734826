/* The kernels in plain C: for any processor, and the measure of the other sets. */
#include "search/kernel_loops.h"
#include "search/kernel_select.h"

/* A base row with every row of a tile. Compilers turn these sums into their processor's dot products. */
KERNEL_INLINE void multiply(int bits, const struct tile *tile, const void *row, int64_t words, int32_t *product)
{
    int32_t sum[TILE_ROWS] = {0};
    for (int64_t c = 0; c < words * (32 / bits); c++) {
        const int16_t b = (int16_t)(bits == 8 ? ((const uint8_t *)row)[c] - BYTE_RANGE : coordinate_at(row, bits, c));
#pragma GCC unroll 8
        for (int r = 0; r < TILE_ROWS; r++)
            sum[r] += (int16_t)coordinate_at(tile->word[r], bits, c) * b;
    }
    memcpy(product, sum, sizeof sum);
}

KERNEL_INLINE void filter(int bits, const struct tile *tile, const struct panels *panels, struct hits *hits)
{
    for (int64_t j = 0; j < panels->rows; j++) {
        int32_t product[TILE_ROWS];
        multiply(bits, tile, panels->word + j * panels->words, panels->words, product);
        for (int r = 0; r < TILE_ROWS; r++) {
            float offset = tile->offset[r] + panels->offset[j];
            if (tile->extra)
                offset += tile->extra[r * panels->rows + j];
            const float bound = offset - (float)product[r] * (tile->scale[r] * panels->scale[j]);
            note_hits(hits, r, j, &bound, bound <= tile->limit[r] || bound <= panels->limit[j]);
        }
    }
}

static void filter8(const struct tile *tile, const struct panels *panels, struct hits *hits)
{
    filter(8, tile, panels, hits);
}

static void filter16(const struct tile *tile, const struct panels *panels, struct hits *hits)
{
    filter(16, tile, panels, hits);
}

KERNEL static void select_hits(uint64_t *hit, int64_t count, int64_t wanted)
{
    select_by(partition_one_by_one, hit, count, wanted);
}

const struct kernels *kernels_portable(void)
{
    static const struct kernels set = {.name = "portable",
                                       .interleave = 1,
                                       .filter8 = filter8,
                                       .filter16 = filter16,
                                       .select = select_hits,
                                       KERNEL_LOOPS};
    return &set;
}
