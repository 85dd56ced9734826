/* The kernels for AVX-512 with VNNI, which multiplies and adds 64 bytes in one instruction. */
#include "search/kernel.h"

#include <stddef.h>

#ifdef __x86_64__
#define KERNEL __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")))
#include "search/kernel_loops.h"
#include "search/kernel_select.h"

#include <immintrin.h>

/* Given the intrinsics instead, gcc 12 copies every sum at every step and loses a third of the speed. */
KERNEL_INLINE __m512i multiply_add(int bits, __m512i sum, __m512i a, __m512i b)
{
    if (bits == 8)
        __asm__("vpdpbusd %1, %2, %0" : "+v"(sum) : "v"(a), "v"(b));
    else
        __asm__("vpdpwssd %1, %2, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
}

/* The products of a tile and a panel: sixteen registers, once the loops are unrolled. */
KERNEL_INLINE void multiply(int bits, const struct tile *tile, const uint32_t *panel, int64_t words,
                            __m512i product[TILE_ROWS][2])
{
#pragma GCC unroll 8
    for (int r = 0; r < TILE_ROWS; r++) /* taking out the BYTE_RANGE that was added to each byte */
        product[r][0] = product[r][1] = _mm512_set1_epi32(bits == 8 ? -BYTE_RANGE * tile->sum[r] : 0);
    for (int64_t w = 0; w < words; w++, panel += PANEL_ROWS) {
        const __m512i b[2] = {_mm512_loadu_si512(panel), _mm512_loadu_si512(panel + 16)};
#pragma GCC unroll 8
        for (int r = 0; r < TILE_ROWS; r++) {
            const __m512i a = _mm512_set1_epi32((int32_t)tile->word[r][w]);
#pragma GCC unroll 2
            for (int h = 0; h < 2; h++)
                product[r][h] = multiply_add(bits, product[r][h], a, b[h]);
        }
    }
}

/* Bound row r against the sixteen base rows from j, and mark those that pass. */
KERNEL_INLINE uint32_t judge(const struct tile *tile, int r, const struct panels *panels, int64_t j, __m512i product,
                             __m512 *bound)
{
    __m512 offset = _mm512_loadu_ps(panels->offset + j) + tile->offset[r];
    if (tile->extra)
        offset += _mm512_loadu_ps(tile->extra + r * panels->rows + j);
    const __m512 inner = _mm512_cvtepi32_ps(product) * (_mm512_loadu_ps(panels->scale + j) * tile->scale[r]);
    const __m512 limit = _mm512_max_ps(_mm512_loadu_ps(panels->limit + j), _mm512_set1_ps(tile->limit[r]));
    *bound = offset - inner;
    return _mm512_cmp_ps_mask(*bound, limit, _CMP_LE_OQ);
}

/* hit_make for sixteen lanes at once, keeping the marked ones. */
KERNEL_INLINE uint64_t *pack_hits(uint64_t *next, int64_t first, __m512 bound, uint32_t mask)
{
    const __m512i lane = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
    __m512i key = _mm512_castps_si512(bound);
    key ^= _mm512_srai_epi32(key, 31) | _mm512_set1_epi32(INT32_MIN);
    key = _mm512_maskz_compress_epi32((__mmask16)mask, key);
    __m512i position = _mm512_add_epi32(lane, _mm512_set1_epi32((int32_t)first));
    position = _mm512_maskz_compress_epi32((__mmask16)mask, position);
    _mm512_storeu_si512(next, _mm512_permutex2var_epi32(position, low, key));
    _mm512_storeu_si512(next + 8, _mm512_permutex2var_epi32(position, high, key));
    return next + __builtin_popcount(mask);
}

KERNEL_INLINE void filter(int bits, const struct tile *restrict tile, const struct panels *restrict panels,
                          struct hits *restrict hits)
{
    for (int64_t j = 0; j < panels->rows; j += PANEL_ROWS) {
        __m512i product[TILE_ROWS][2];
        multiply(bits, tile, panels->word + j * panels->words, panels->words, product);
#pragma GCC unroll 8
        for (int r = 0; r < TILE_ROWS; r++) {
            __m512 left, right;
            const uint32_t left_mask = judge(tile, r, panels, j, product[r][0], &left);
            const uint32_t right_mask = judge(tile, r, panels, j + 16, product[r][1], &right);
            if (__builtin_expect(left_mask | right_mask, 0)) {
                uint64_t *next = pack_hits(hits->hit[r] + hits->count[r], j, left, left_mask);
                hits->count[r] = pack_hits(next, j + 16, right, right_mask) - hits->hit[r];
            }
        }
    }
}

KERNEL static void filter8(const struct tile *tile, const struct panels *panels, struct hits *hits)
{
    filter(8, tile, panels, hits);
}

KERNEL static void filter16(const struct tile *tile, const struct panels *panels, struct hits *hits)
{
    filter(16, tile, panels, hits);
}

/* The low hits are packed in place, behind the reading, and the high ones wait aside. */
KERNEL static int64_t partition(uint64_t *hit, int64_t count, uint64_t pivot)
{
    enum { MOST_ASIDE = 4096 };
    if (count > MOST_ASIDE)
        return partition_one_by_one(hit, count, pivot);
    uint64_t aside[MOST_ASIDE + 8];
    int64_t low = 0, high = 0;
    for (int64_t i = 0; i < count; i += 8) {
        const __mmask8 present = count - i >= 8 ? 0xFF : (__mmask8)((1U << (count - i)) - 1);
        const __m512i value = _mm512_maskz_loadu_epi64(present, hit + i);
        const __mmask8 is_low = _mm512_mask_cmple_epu64_mask(present, value, _mm512_set1_epi64((int64_t)pivot));
        _mm512_mask_storeu_epi64(hit + low, present, _mm512_maskz_compress_epi64(is_low, value));
        _mm512_storeu_si512(aside + high, _mm512_maskz_compress_epi64(present ^ is_low, value));
        low += __builtin_popcount(is_low);
        high += __builtin_popcount(present ^ is_low);
    }
    memcpy(hit + low, aside, (size_t)high * sizeof *hit);
    return low;
}

KERNEL static void select_hits(uint64_t *hit, int64_t count, int64_t wanted)
{
    select_by(partition, hit, count, wanted);
}

const struct kernels *kernels_avx512(void)
{
    static const struct kernels set = {.name = "avx512",
                                       .interleave = PANEL_ROWS,
                                       .filter8 = filter8,
                                       .filter16 = filter16,
                                       .select = select_hits,
                                       KERNEL_LOOPS};
    const bool runs = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni");
    return runs ? &set : NULL;
}
#else
const struct kernels *kernels_avx512(void)
{
    return NULL;
}
#endif
