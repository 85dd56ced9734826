/*
 * The kernels for AVX2. Its product of bytes gives 16-bit sums, and widening each would cost all that bytes gain. So
 * they are added up in 16 bits, wrapping round, for a run of words whose true sum is known to fit (kernel.h).
 */
#include "search/kernel.h"

#include <stddef.h>

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL __attribute__((target("avx2")))
#define FOUR_DOUBLES(floats) _mm256_cvtps_pd(_mm_loadu_ps(floats))
#include "search/kernel_loops.h"
#include "search/kernel_select.h"

/* Sixteen registers hold the products of two rows and a panel, with room to work. */
enum { PAIR = 2, VECTORS = PANEL_ROWS / 8, MOST_RUNS = MOST_BYTE_COLUMNS / 4 / RUN_WORDS };

/* Given intrinsics instead, gcc 12 copies every sum at every step. */
KERNEL_INLINE void multiply_add(int bits, __m256i *sum, __m256i a, __m256i b)
{
    __m256i term;
    if (bits == 8)
        __asm__("vpmaddubsw %2, %3, %1; vpaddw %1, %0, %0" : "+x"(*sum), "=&x"(term) : "x"(a), "x"(b));
    else
        __asm__("vpmaddwd %2, %3, %1; vpaddd %1, %0, %0" : "+x"(*sum), "=&x"(term) : "x"(a), "x"(b));
}

/* Each sum begins at its row's `start`. */
KERNEL_INLINE void sum_products(int bits, const uint32_t *const *row, const uint32_t *start, const uint32_t *panel,
                                int64_t from, int64_t to, __m256i sum[PAIR][VECTORS])
{
#pragma GCC unroll 8
    for (int p = 0; p < PAIR * VECTORS; p++)
        sum[p / VECTORS][p % VECTORS] = _mm256_set1_epi32(bits == 8 ? (int32_t)start[p / VECTORS] : 0);
#pragma GCC unroll 4
    for (int64_t w = from; w < to; w++) {
        const __m256i a[PAIR] = {_mm256_set1_epi32((int32_t)row[0][w]), _mm256_set1_epi32((int32_t)row[1][w])};
#pragma GCC unroll 4
        for (int64_t v = 0; v < VECTORS; v++) {
            const __m256i b = _mm256_loadu_si256((const __m256i *)(panel + w * PANEL_ROWS + 8 * v));
            multiply_add(bits, &sum[0][v], a[0], b);
            multiply_add(bits, &sum[1][v], a[1], b);
        }
    }
}

/* What a run's two sums start from, so as to take out the BYTE_RANGE that was added to the panel's bytes. */
KERNEL_INLINE uint32_t run_start(const uint32_t *word, int64_t count)
{
    uint32_t halves = 0;
    for (int64_t w = 0; w < count; w++) {
        const uint32_t raised = word[w] ^ 0x80808080U;
        halves += (raised & 0x00FF00FFU) + (raised >> 8 & 0x00FF00FFU);
    }
    const uint32_t raise = 256 * (uint32_t)count;
    return ((raise - halves) * BYTE_RANGE & 0xFFFFU) | (raise - (halves >> 16)) * BYTE_RANGE << 16;
}

KERNEL_INLINE void multiply(int bits, const uint32_t *const *row, const uint32_t *start, const uint32_t *panel,
                            int64_t words, __m256i product[PAIR][VECTORS])
{
    if (bits == 16) {
        sum_products(16, row, start, panel, 0, words, product);
        return;
    }
    volatile __m256i total[PAIR * VECTORS]; /* in memory, which leaves the registers to the runs */
    for (int64_t from = 0;; from += RUN_WORDS, start += TILE_ROWS) {
        sum_products(8, row, start, panel, from, min64(from + RUN_WORDS, words), product);
#pragma GCC unroll 8
        for (int p = 0; p < PAIR * VECTORS; p++) {
            __m256i *sum = &product[p / VECTORS][p % VECTORS];
            *sum = _mm256_madd_epi16(*sum, _mm256_set1_epi16(1));
            if (from > 0)
                *sum = _mm256_add_epi32(*sum, total[p]);
            total[p] = *sum;
        }
        if (from + RUN_WORDS >= words)
            return;
    }
}

/* hit_make for eight lanes at once. */
KERNEL_INLINE void pack_hits(uint64_t *next, int64_t first, __m256 bound)
{
    __m256i key = _mm256_permute4x64_epi64(_mm256_castps_si256(bound), 0xD8);
    key ^= _mm256_srai_epi32(key, 31) | _mm256_set1_epi32(INT32_MIN);
    const __m256i position =
        _mm256_add_epi32(_mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7), _mm256_set1_epi32((int32_t)first));
    _mm256_storeu_si256((__m256i *)next, _mm256_unpacklo_epi32(position, key));
    _mm256_storeu_si256((__m256i *)(next + 4), _mm256_unpackhi_epi32(position, key));
}

/* Bound row r against the panel from base row j, and note those that pass. */
KERNEL_INLINE void judge(const struct tile *tile, int r, const struct panels *panels, int64_t j,
                         const __m256i product[VECTORS], struct hits *hits)
{
    __m256 bound[VECTORS];
    uint32_t mask = 0;
#pragma GCC unroll 4
    for (int64_t v = 0; v < VECTORS; v++) {
        const int64_t at = j + 8 * v;
        __m256 offset = _mm256_loadu_ps(panels->offset + at) + tile->offset[r];
        if (tile->extra)
            offset += _mm256_loadu_ps(tile->extra + r * panels->rows + at);
        const __m256 limit = _mm256_max_ps(_mm256_loadu_ps(panels->limit + at), _mm256_set1_ps(tile->limit[r]));
        bound[v] = offset - _mm256_cvtepi32_ps(product[v]) * (_mm256_loadu_ps(panels->scale + at) * tile->scale[r]);
        mask |= (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(bound[v], limit, _CMP_LE_OQ)) << 8 * v;
    }
    if (__builtin_expect(mask == 0, 1))
        return;
    float lanes[PANEL_ROWS];
#pragma GCC unroll 4
    for (int64_t v = 0; v < VECTORS; v++)
        if (mask == UINT32_MAX)
            pack_hits(hits->hit[r] + hits->count[r] + 8 * v, j + 8 * v, bound[v]);
        else
            _mm256_storeu_ps(lanes + 8 * v, bound[v]);
    if (mask == UINT32_MAX)
        hits->count[r] += PANEL_ROWS;
    else
        note_hits(hits, r, j, lanes, mask);
}

KERNEL_INLINE void filter(int bits, const struct tile *restrict tile, const struct panels *restrict panels,
                          struct hits *restrict hits)
{
    const int64_t words = panels->words;
    uint32_t start[MOST_RUNS * TILE_ROWS];
    int used = TILE_ROWS;
    while (used > 0 && tile->offset[used - 1] == INFINITY)
        used--;
    for (int64_t from = 0; bits == 8 && from < max64(words, 1); from += RUN_WORDS)
        for (int r = 0; r < TILE_ROWS; r++)
            start[from / RUN_WORDS * TILE_ROWS + r] = run_start(tile->word[r] + from, min64(RUN_WORDS, words - from));
    for (int64_t j = 0; j < panels->rows; j += PANEL_ROWS)
        for (int top = 0; top < used; top += PAIR) {
            __m256i product[PAIR][VECTORS];
            multiply(bits, tile->word + top, start + top, panels->word + j * words, words, product);
            judge(tile, top, panels, j, product[0], hits);
            judge(tile, top + 1, panels, j, product[1], hits);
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
    /* For each mask of four hits, a byte for each half of the marked ones. */
    static const uint64_t marked[16] = {
        0,      0x0100,     0x0302,     0x03020100,     0x0504,     0x05040100,     0x05040302,     0x050403020100,
        0x0706, 0x07060100, 0x07060302, 0x070603020100, 0x07060504, 0x070605040100, 0x070605040302, 0x0706050403020100};
    if (count > MOST_ASIDE)
        return partition_one_by_one(hit, count, pivot);
    const __m256i sign = _mm256_set1_epi64x(INT64_MIN), signed_pivot = _mm256_set1_epi64x((int64_t)pivot) ^ sign;
    uint64_t aside[MOST_ASIDE + 4];
    int64_t low = 0, i = 0;
    for (; i + 4 <= count; i += 4) {
        const __m256i value = _mm256_loadu_si256((const __m256i *)(hit + i));
        const int is_high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(value ^ sign, signed_pivot)));
        const __m256i lows = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&marked[is_high ^ 15]));
        const __m256i highs = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&marked[is_high]));
        _mm256_storeu_si256((__m256i *)(hit + low), _mm256_permutevar8x32_epi32(value, lows));
        _mm256_storeu_si256((__m256i *)(aside + i - low), _mm256_permutevar8x32_epi32(value, highs));
        low += 4 - __builtin_popcount((unsigned)is_high);
    }
    for (; i < count; i++) {
        const uint64_t value = hit[i];
        hit[low] = aside[i - low] = value;
        low += value <= pivot;
    }
    memcpy(hit + low, aside, (size_t)(count - low) * sizeof *hit);
    return low;
}

KERNEL static void select_hits(uint64_t *hit, int64_t count, int64_t wanted)
{
    select_by(partition, hit, count, wanted);
}

const struct kernels *kernels_avx2(void)
{
    static const struct kernels set = {.name = "avx2",
                                       .interleave = PANEL_ROWS,
                                       .filter8 = filter8,
                                       .filter16 = filter16,
                                       .select = select_hits,
                                       KERNEL_LOOPS};
    return __builtin_cpu_supports("avx2") ? &set : NULL;
}
#else
const struct kernels *kernels_avx2(void)
{
    return NULL;
}
#endif
