/*
 * Rows rounded to small integers, with a proven bound on what the rounding hides.
 *
 * Every metric is recast as a cost, which is a squared distance plus a term for each row. With u for `unit`:
 *
 *     cosine     2 - 2 cos    between rows of length 1, plus 1 for each zero row
 *     dot        -2 u^2 x.y   between rows times u, less the two squared lengths
 *     euclidean  u^2 |x-y|^2  between rows times u
 *
 * If rounding moves two rows by e and f, and leaves them r apart, then for any h > 0 their squared distance is at
 * least r^2 / (1 + h) - 2 (e^2 + f^2) / h. That splits by row, so that
 *
 *     cost(i, j) >= offset_i + offset_j - scale_i scale_j <words_i, words_j>.
 *
 * Of a sparse matrix only the commonest columns are rounded. For the rare ones, the caller adds -2 times the
 * product of the rows as sketch_factor scales them (postings.h).
 */
#ifndef SEEP_SEARCH_SKETCH_H
#define SEEP_SEARCH_SKETCH_H

#include "search/space.h"

struct sketch_row {
    float scale, offset;
    int32_t sum;  /* of the coordinates */
    float margin; /* what the offset allows for rounding; without it, the bound is an estimate */
};

struct sketch {
    int64_t rows, words;
    int bits; /* in a coordinate: 8 or 16 */
    uint32_t *word;
    struct sketch_row *row;
    double unit;
    double dimension; /* of the surface that the rows lie on, roughly; INFINITY if unknown */
    int32_t *place;   /* sparse: 1 + each column's coordinate, or 0 for a rare column */
};

/* Zeroed rows. */
bool sketch_create(struct sketch *sketch, int64_t rows, int64_t words, int bits, struct error *error);

/* O(entries). The result is the same on any number of threads. */
bool sketch_space(const struct space *space, struct sketch *sketch, struct error *error);

void sketch_free(struct sketch *sketch);

static inline int64_t sketch_coordinates(const struct sketch *sketch)
{
    return sketch->words * (32 / sketch->bits);
}

static inline __attribute__((always_inline)) void sketch_prefetch(const struct sketch *sketch, int64_t i)
{
    const uint32_t *word = sketch->word + i * sketch->words;
    for (int64_t w = 0; w < sketch->words; w += CACHE_LINE / sizeof *word)
        __builtin_prefetch(word + w);
    __builtin_prefetch(word + sketch->words - (sketch->words > 0));
    __builtin_prefetch(&sketch->row[i]);
}

/* The cost of a pair with this similarity. It never falls as the similarity does, from any value to -INFINITY. */
static inline double sketch_cost(const struct space *space, const struct sketch *sketch, double similarity)
{
    const double scaled = similarity * sketch->unit;
    if (space->metric == METRIC_EUCLIDEAN)
        return scaled < 0 ? scaled * scaled : 0;
    return space->metric == METRIC_DOT ? -2 * scaled * sketch->unit : 2 - 2 * similarity;
}

/* What row i is multiplied by before distances are taken. */
double sketch_factor(const struct space *space, const struct sketch *sketch, int64_t i);

#endif
