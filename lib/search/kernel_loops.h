/*
 * The kernels that a compiler vectorises well.  Each kernel_*.c includes this file once, having
 * defined KERNEL as the attributes for its instruction set.
 */
#ifndef SEEP_SEARCH_KERNEL_LOOPS_H
#define SEEP_SEARCH_KERNEL_LOOPS_H

#include "base/numbers.h"
#include "search/hit.h"
#include "search/kernel.h"

#include <float.h>
#include <math.h>

#ifndef KERNEL
#define KERNEL
#endif

/* Inlining is what folds the tests of `cell` and `bits` out of the loops. */
#define KERNEL_INLINE KERNEL static inline __attribute__((always_inline))

enum { LANES = 16 };

typedef int16_t __attribute__((may_alias)) half_word;

KERNEL_INLINE double term_at(enum cell cell, bool difference, const void *a, const void *b, int64_t i)
{
    double x = cell_at(cell, a, i), y = cell_at(cell, b, i);
    return difference ? (x - y) * (x - y) : x * y;
}

#ifdef FOUR_DOUBLES
/* A set defines FOUR_DOUBLES(floats) if the compiler would otherwise widen floats with needless shuffles. */
KERNEL_INLINE int64_t sum_float_lanes(bool difference, const float *a, const float *b, int64_t n, double *lane)
{
    double __attribute__((vector_size(32))) sum[LANES / 4] = {0}, x, y;
    int64_t i = 0;
    for (; i + LANES <= n; i += LANES)
#pragma GCC unroll 4
        for (int64_t v = 0; v < LANES / 4; v++) {
            x = FOUR_DOUBLES(a + i + 4 * v);
            y = FOUR_DOUBLES(b + i + 4 * v);
            sum[v] += difference ? (x - y) * (x - y) : x * y;
        }
    memcpy(lane, sum, sizeof sum);
    return i;
}
#endif

KERNEL_INLINE double sum_reals(enum cell cell, bool difference, const void *a, const void *b, int64_t n)
{
    double lane[LANES] = {0}, tail = 0;
    int64_t i = 0;
#ifdef FOUR_DOUBLES
    if (cell == CELL_F32)
        i = sum_float_lanes(difference, a, b, n, lane);
    else
#endif
        for (; i + LANES <= n; i += LANES)
#pragma GCC unroll 16
            for (int l = 0; l < LANES; l++)
                lane[l] += term_at(cell, difference, a, b, i + l);
    for (; i < n; i++)
        tail += term_at(cell, difference, a, b, i);
#pragma GCC unroll 4
    for (int l = 0; l < 4; l++)
        lane[l] = (lane[l] + lane[l + 8]) + (lane[l + 4] + lane[l + 12]);
    return (lane[0] + lane[2]) + (lane[1] + lane[3]) + tail;
}

KERNEL_INLINE double sum_bytes(bool difference, const uint8_t *a, const uint8_t *b, int64_t n)
{
    const int64_t run = INT32_MAX / (255 * 255);
    int64_t total = 0;
    for (int64_t first = 0; first < n; first += run) {
        const int64_t end = n - first < run ? n : first + run;
        int32_t sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int64_t i = first; i < end; i++) {
            int16_t x = a[i], y = b[i], gap = (int16_t)(x - y);
            sum += difference ? gap * gap : x * y;
        }
        total += sum;
    }
    return (double)total;
}

KERNEL_INLINE double sum_cells(enum cell cell, bool difference, const void *a, const void *b, int64_t n)
{
    if (cell == CELL_U8)
        return sum_bytes(difference, a, b, n);
    if (cell == CELL_F32)
        return sum_reals(CELL_F32, difference, a, b, n);
    return sum_reals(CELL_F64, difference, a, b, n);
}

KERNEL static double loop_dot(enum cell cell, const void *a, const void *b, int64_t n)
{
    return sum_cells(cell, false, a, b, n);
}

KERNEL static double loop_distance2(enum cell cell, const void *a, const void *b, int64_t n)
{
    return sum_cells(cell, true, a, b, n);
}

KERNEL_INLINE void shift_cells(enum cell cell, const void *row, double factor, const double *centre, int64_t n,
                               float *out)
{
#pragma omp simd
    for (int64_t i = 0; i < n; i++)
        out[i] = (float)(factor * cell_at(cell, row, i) - centre[i]);
}

KERNEL static void loop_shift(enum cell cell, const void *row, double factor, const double *centre, int64_t n,
                              float *out)
{
    if (cell == CELL_U8)
        shift_cells(CELL_U8, row, factor, centre, n, out);
    else if (cell == CELL_F32)
        shift_cells(CELL_F32, row, factor, centre, n, out);
    else
        shift_cells(CELL_F64, row, factor, centre, n, out);
}

/* Non-negative floats order as their bits do, and integer maxima vectorise. */
KERNEL_INLINE float largest_magnitude(const float *row, int64_t n)
{
    union {
        float value;
        int32_t bits;
    } largest;
    int32_t most = 0;
#pragma omp simd reduction(max : most)
    for (int64_t i = 0; i < n; i++) {
        int32_t bits;
        memcpy(&bits, &row[i], sizeof bits);
        bits &= INT32_MAX;
        most = bits > most ? bits : most;
    }
    largest.bits = most;
    return largest.value;
}

/* The greatest length of half a run (kernel.h). */
KERNEL_INLINE float longest_half_run(const float *row, int64_t n)
{
    float most = 0;
    for (int64_t first = 0; first < n; first += 4 * (int64_t)RUN_WORDS) {
        const int64_t end = min64(first + 4 * (int64_t)RUN_WORDS, n);
        float lane[8] = {0};
        int64_t i = first;
        for (; i + 8 <= end; i += 8)
#pragma omp simd
            for (int l = 0; l < 8; l++)
                lane[l] += row[i + l] * row[i + l];
        for (; i < end; i++)
            lane[i % 8] += row[i] * row[i];
        for (int l = 0; l < 4; l += 2) {
            const float length2 = (lane[l] + lane[l + 1]) + (lane[l + 4] + lane[l + 5]);
            most = length2 > most ? length2 : most;
        }
    }
    return sqrtf(most);
}

KERNEL_INLINE void round_cells(const float *row, int64_t n, float inverse, int bits, void *q)
{
#pragma omp simd
    for (int64_t i = 0; i < n; i++) {
        int32_t whole = (int32_t)(row[i] * inverse + copysignf(0.5F, row[i]));
        if (bits == 8)
            ((int8_t *)q)[i] = (int8_t)whole;
        else
            ((half_word *)q)[i] = (int16_t)whole;
    }
}

KERNEL_INLINE int32_t coordinate_at(const void *q, int bits, int64_t i)
{
    return bits == 8 ? ((const int8_t *)q)[i] : ((const half_word *)q)[i];
}

KERNEL_INLINE struct rounding round_to(const float *row, int64_t n, int bits, void *q)
{
    /* Rounding adds at most sqrt(n) / 2 to a length, and 46340^2 and 181^2 are the last squares to fit. */
    const double length = sqrt(loop_dot(CELL_F32, row, row, n));
    const float for_length = (float)(length / (46300 - sqrt((double)n) / 2));
    const float for_range = largest_magnitude(row, n) / (bits == 8 ? (float)BYTE_RANGE : 32767.0F);
    const float for_runs = bits == 8 ? longest_half_run(row, n) / (181 - sqrtf(2 * RUN_WORDS) / 2) : 0;
    const float least = 1e-18F; /* so that the product of two scales is a normal number */
    float scale = for_length > for_range ? for_length : for_range;
    scale = scale > for_runs ? scale : for_runs;
    scale = scale > least ? scale : least;
    round_cells(row, n, 1 / scale, bits, q);

    int32_t sum = 0, squares = 0;
    float error2 = 0;
#pragma omp simd reduction(+ : sum, squares, error2)
    for (int64_t i = 0; i < n; i++) {
        int32_t whole = coordinate_at(q, bits, i);
        float error = row[i] - scale * (float)whole;
        sum += whole;
        squares += whole * whole;
        error2 += error * error;
    }
    /* Allow for the rounding of the row to floats, and for that of the sum just made. */
    const double error = sqrt(error2 * (1 + (double)(n + 8) * FLT_EPSILON)) + 2 * FLT_EPSILON * length;
    return (struct rounding){.scale = scale,
                             .length2 = (float)((double)scale * scale * squares),
                             .error2 = (float)(error * error),
                             .sum = sum};
}

KERNEL static struct rounding loop_round(const float *row, int64_t n, int bits, void *q)
{
    return bits == 8 ? round_to(row, n, 8, q) : round_to(row, n, 16, q);
}

KERNEL_INLINE void accumulate_cells(const void *q, float scale, int64_t n, int bits, float *total)
{
#pragma omp simd
    for (int64_t i = 0; i < n; i++) {
        float term = scale * (float)coordinate_at(q, bits, i);
        total[i] += term;
    }
}

KERNEL static void loop_accumulate(const void *q, float scale, int64_t n, int bits, float *total)
{
    if (bits == 8)
        accumulate_cells(q, scale, n, 8, total);
    else
        accumulate_cells(q, scale, n, 16, total);
}

/* For the initialiser of a struct kernels. */
#define KERNEL_LOOPS                                                                                                   \
    .dot = loop_dot, .distance2 = loop_distance2, .shift = loop_shift, .round = loop_round,                            \
    .accumulate = loop_accumulate

/* Record the lanes of `bound` that `mask` marks as hits of one row of the tile. */
KERNEL_INLINE void note_hits(struct hits *hits, int row, int64_t first, const float *bound, uint32_t mask)
{
    uint64_t *next = hits->hit[row] + hits->count[row];
    for (; mask; mask &= mask - 1) {
        int lane = __builtin_ctz(mask);
        *next++ = hit_make(bound[lane], first + lane);
    }
    hits->count[row] = next - hits->hit[row];
}

#endif
