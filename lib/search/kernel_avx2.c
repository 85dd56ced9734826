/* The kernels for AVX2, whose quickest exact product is that of 16-bit integers. */
#include "search/kernel.h"

#include <stddef.h>

#ifdef __x86_64__
#define KERNEL __attribute__((target("avx2")))
#include "search/kernel_loops.h"
#include "search/kernel_select.h"

#include <immintrin.h>

/* Sixteen registers hold the products of half a tile and half a panel, with room to work. */
enum { HALF_TILE = TILE_ROWS / 2, HALF_PANEL = PANEL_ROWS / 2 };

KERNEL_INLINE void multiply(const uint32_t *const *row, const uint32_t *panel, int64_t words,
                            __m256i product[HALF_TILE][2])
{
#pragma GCC unroll 4
    for (int r = 0; r < HALF_TILE; r++)
        product[r][0] = product[r][1] = _mm256_setzero_si256();
    for (int64_t w = 0; w < words; w++, panel += PANEL_ROWS) {
        const __m256i left = _mm256_loadu_si256((const __m256i *)panel);
        const __m256i right = _mm256_loadu_si256((const __m256i *)(panel + 8));
#pragma GCC unroll 4
        for (int r = 0; r < HALF_TILE; r++) {
            const __m256i a = _mm256_set1_epi32((int32_t)row[r][w]);
            product[r][0] = _mm256_add_epi32(product[r][0], _mm256_madd_epi16(a, left));
            product[r][1] = _mm256_add_epi32(product[r][1], _mm256_madd_epi16(a, right));
        }
    }
}

/* Bound row r against the eight base rows from j, and note those that pass. */
KERNEL_INLINE void judge(const struct tile *tile, int r, const struct panels *panels, int64_t j, __m256i product,
                         struct hits *hits)
{
    __m256 offset = _mm256_loadu_ps(panels->offset + j) + tile->offset[r];
    if (tile->extra)
        offset += _mm256_loadu_ps(tile->extra + r * panels->rows + j);
    const __m256 inner = _mm256_cvtepi32_ps(product) * (_mm256_loadu_ps(panels->scale + j) * tile->scale[r]);
    const __m256 limit = _mm256_max_ps(_mm256_loadu_ps(panels->limit + j), _mm256_set1_ps(tile->limit[r]));
    const __m256 bound = offset - inner;
    const int mask = _mm256_movemask_ps(_mm256_cmp_ps(bound, limit, _CMP_LE_OQ));
    if (__builtin_expect(mask, 0)) {
        float lanes[8];
        _mm256_storeu_ps(lanes, bound);
        note_hits(hits, r, j, lanes, (uint32_t)mask);
    }
}

KERNEL static void filter16(const struct tile *restrict tile, const struct panels *restrict panels,
                            struct hits *restrict hits)
{
    for (int64_t j = 0; j < panels->rows; j += HALF_PANEL) {
        const int64_t lane = j % PANEL_ROWS;
        const uint32_t *panel = panels->word + (j - lane) * panels->words + lane;
        for (int top = 0; top < TILE_ROWS; top += HALF_TILE) {
            __m256i product[HALF_TILE][2];
            multiply(tile->word + top, panel, panels->words, product);
#pragma GCC unroll 4
            for (int r = 0; r < HALF_TILE; r++) {
                judge(tile, top + r, panels, j, product[r][0], hits);
                judge(tile, top + r, panels, j + 8, product[r][1], hits);
            }
        }
    }
}

KERNEL static void select_hits(uint64_t *hit, int64_t count, int64_t wanted)
{
    select_by(partition_one_by_one, hit, count, wanted);
}

const struct kernels *kernels_avx2(void)
{
    static const struct kernels set = {
        .name = "avx2", .interleave = PANEL_ROWS, .filter16 = filter16, .select = select_hits, KERNEL_LOOPS};
    return __builtin_cpu_supports("avx2") ? &set : NULL;
}
#else
const struct kernels *kernels_avx2(void)
{
    return NULL;
}
#endif
