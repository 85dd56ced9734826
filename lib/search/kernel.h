/*
 * The inner loops of every similarity search, one set for each kind of processor.
 *
 * A word is 32 bits that hold four 8-bit or two 16-bit coordinates of a sketch (sketch.h).
 * Their products are summed as integers, so every set computes the same sums.
 */
#ifndef SEEP_SEARCH_KERNEL_H
#define SEEP_SEARCH_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    CACHE_LINE = 64, /* bytes */
    TILE_ROWS = 8,   /* query rows in one call of a filter */
    PANEL_ROWS = 32  /* base rows that a filter takes at a time */
};

/*
 * Bytes are rounded so that AVX2 can sum their products in 16 bits. None is larger than BYTE_RANGE, so two products
 * fit; and over each run of words, the first two bytes of the words make a vector whose square fits, as do the last
 * two.
 */
enum { BYTE_RANGE = 90, RUN_WORDS = 32, MOST_BYTE_COLUMNS = 32768 };

/* The element types that the kernels read in place. */
enum cell { CELL_U8, CELL_F32, CELL_F64 };

static inline int64_t cell_size(enum cell cell)
{
    return cell == CELL_U8 ? 1 : cell == CELL_F32 ? 4 : 8;
}

static inline double cell_at(enum cell cell, const void *row, int64_t i)
{
    if (cell == CELL_U8)
        return ((const uint8_t *)row)[i];
    return cell == CELL_F32 ? ((const float *)row)[i] : ((const double *)row)[i];
}

/* The query rows of one call. To leave a row unused, give it an infinite offset. */
struct tile {
    const uint32_t *word[TILE_ROWS];
    int32_t sum[TILE_ROWS]; /* of the row's coordinates */
    float scale[TILE_ROWS], offset[TILE_ROWS], limit[TILE_ROWS];
    const float *extra; /* NULL, or TILE_ROWS x panels->rows terms to add to the bounds */
};

/*
 * The base rows. With g for the set's interleave, word w of row j is word[(j / g * words + w) * g + j % g].
 * 8-bit coordinates are stored plus BYTE_RANGE, as the processor multiplies signed bytes only by unsigned ones.
 */
struct panels {
    int64_t rows; /* a multiple of PANEL_ROWS; the padding has an infinite offset */
    int64_t words;
    uint32_t *word;
    float *scale, *offset, *limit;
};

/* For each row of a tile, the base rows that passed, in order. See hit.h. */
struct hits {
    uint64_t *hit[TILE_ROWS]; /* room for panels->rows each */
    int64_t count[TILE_ROWS];
};

/*
 * Record each pair whose bound is at most the greater of its two limits, where
 *     bound = offset_i + offset_j + extra_ij - scale_i scale_j <words_i, words_j>.
 */
typedef void filter_kernel(const struct tile *tile, const struct panels *panels, struct hits *hits);

/* A row rounded to integers q, so that it is close to scale * q. */
struct rounding {
    float scale;
    float length2; /* |scale * q|^2 */
    float error2;  /* at least |row - scale * q|^2 */
    int32_t sum;   /* of q */
};

struct kernels {
    const char *name;
    int64_t interleave; /* PANEL_ROWS or 1 */
    filter_kernel *filter8, *filter16;

    /* Move the least `wanted` of `count` distinct hits to the front, in any order. O(count) expected. */
    void (*select)(uint64_t *hit, int64_t count, int64_t wanted);

    /* Sums in double and in one fixed order: the same bits from every set. */
    double (*dot)(enum cell cell, const void *a, const void *b, int64_t n);
    double (*distance2)(enum cell cell, const void *a, const void *b, int64_t n);

    /* out = factor * row - centre */
    void (*shift)(enum cell cell, const void *row, double factor, const double *centre, int64_t n, float *out);

    /* Round n values to 8 or 16 bits, coarsely enough that no product of two rows overflows. */
    struct rounding (*round)(const float *row, int64_t n, int bits, void *q);

    /* total += scale * q */
    void (*accumulate)(const void *q, float scale, int64_t n, int bits, float *total);
};

/* Each returns NULL if this processor cannot run the set. */
const struct kernels *kernels_avx512(void);
const struct kernels *kernels_avx2(void);
const struct kernels *kernels_portable(void);

#endif
