/* Each set of kernels that this processor runs, against the portable set; and that one against plain sums. */
#include "base/random.h"
#include "check.h"
#include "search/panels.h"

#include <float.h>

enum { LONGEST = 300, BASE_ROWS = 70 };

static struct error error;

static void check_sums(const struct kernels *set, struct random *random, int64_t n)
{
    uint8_t bytes[2][LONGEST];
    float floats[2][LONGEST], shifted[LONGEST];
    double doubles[2][LONGEST];
    for (int64_t i = 0; i < 2 * n; i++) {
        bytes[i % 2][i / 2] = (uint8_t)random_bits(random);
        floats[i % 2][i / 2] = (float)(doubles[i % 2][i / 2] = random_normal(random));
    }
    const void *a[] = {bytes[0], floats[0], doubles[0]}, *b[] = {bytes[1], floats[1], doubles[1]};
    for (enum cell cell = CELL_U8; cell <= CELL_F64; cell++) {
        double dot = 0, distance2 = 0;
        for (int64_t i = 0; i < n; i++) {
            dot += cell_at(cell, a[cell], i) * cell_at(cell, b[cell], i);
            distance2 += pow(cell_at(cell, a[cell], i) - cell_at(cell, b[cell], i), 2);
        }
        CHECK_NEAR(set->dot(cell, a[cell], b[cell], n), dot, 1e-11);
        CHECK_NEAR(set->distance2(cell, a[cell], b[cell], n), distance2, 1e-11);
        CHECK(set->dot(cell, a[cell], b[cell], n) == kernels_portable()->dot(cell, b[cell], a[cell], n));
        CHECK(set->distance2(cell, a[cell], b[cell], n) == kernels_portable()->distance2(cell, b[cell], a[cell], n));
        set->shift(cell, a[cell], 0.3, doubles[1], n, shifted);
        for (int64_t i = 0; i < n; i++)
            CHECK(shifted[i] == (float)(0.3 * cell_at(cell, a[cell], i) - doubles[1][i]));
    }
}

/* Row 0 is all at the greatest value, and row 1 at the least, which is where a sum would overflow.
   Rows 2 and 3 have all their length in two values, which is where a pair of products would. */
static void round_row(const struct kernels *set, struct random *random, struct sketch *sketch, int64_t i, int64_t n)
{
    float row[LONGEST], back[LONGEST] = {0};
    uint32_t expected[LONGEST] = {0}, *word = sketch->word + i * sketch->words;
    for (int64_t c = 0; c < n; c++)
        row[c] = i < 2 ? (float)(1 - 2 * i) : i < 4 ? (float)((c < 2) * (5 - 2 * i)) : (float)random_normal(random);
    const struct rounding rounded = set->round(row, n, sketch->bits, word);
    const struct rounding portable = kernels_portable()->round(row, n, sketch->bits, expected);
    CHECK(memcmp(word, expected, (size_t)sketch->words * sizeof *word) == 0);
    CHECK(rounded.scale == portable.scale && rounded.length2 == portable.length2 && rounded.sum == portable.sum);

    set->accumulate(word, rounded.scale, n, sketch->bits, back);
    CHECK(set->distance2(CELL_F32, row, back, n) <= rounded.error2);
    CHECK_NEAR(set->dot(CELL_F32, back, back, n), rounded.length2, 1e-3);
    sketch->row[i] = (struct sketch_row){rounded.scale * sqrtf(2), rounded.length2, .sum = rounded.sum};
}

static struct hits run_filter(const struct kernels *set, const struct sketch *sketch, const float *extra, float limit,
                              struct arena *arena)
{
    struct panels panels = panels_take(arena, BASE_ROWS, sketch->words);
    struct hits hits = hits_take(arena, BASE_ROWS);
    CHECK_OK(!arena->failed);
    panels_fill(&panels, set, sketch, (struct row_set){.count = BASE_ROWS});
    panels.limit[1] = panels.limit[BASE_ROWS - 1] = FLT_MAX;
    struct tile tile;
    tile_fill(&tile, sketch, (struct row_set){.count = TILE_ROWS - 1}, 0);
    for (int r = 0; r < TILE_ROWS; r++)
        tile.limit[r] = limit;
    tile.extra = extra;
    tile_filter(set, sketch, &tile, &panels, &hits);
    return hits;
}

static void check_filter(const struct kernels *set, struct random *random, int bits, int64_t n)
{
    struct sketch sketch = {0};
    struct arena arena = {.error = &error};
    float *extra = n % 2 ? ARENA_TAKE(&arena, float, TILE_ROWS *panels_padded(BASE_ROWS)) : NULL;
    CHECK_OK(sketch_create(&sketch, BASE_ROWS, ceil_div(n, 32 / bits), bits, &error) && !arena.failed);
    for (int64_t i = 0; i < BASE_ROWS; i++)
        round_row(set, random, &sketch, i, n);
    for (int64_t e = 2; extra && e < TILE_ROWS * panels_padded(BASE_ROWS); e++)
        extra[e] = (float)random_normal(random);

    const struct hits ours = run_filter(set, &sketch, extra, 2 * (float)n + 1, &arena);
    const struct hits portable = run_filter(kernels_portable(), &sketch, extra, 2 * (float)n + 1, &arena);
    for (int r = 0; r < TILE_ROWS; r++) {
        CHECK(ours.count[r] == portable.count[r] && (ours.count[r] == 0) == (r == TILE_ROWS - 1));
        CHECK(memcmp(ours.hit[r], portable.hit[r], (size_t)ours.count[r] * sizeof(uint64_t)) == 0);
    }
    CHECK_NEAR(hit_bound(ours.hit[0][0]), 0, 0.01);
    CHECK_NEAR(hit_bound(ours.hit[0][1]), 4 * (double)n, (bits == 8 ? 0.2 : 0.01) * (double)n);
    sketch_free(&sketch);
    arena_free(&arena);
}

static void check_selection(const struct kernels *set, struct random *random, int64_t count, int64_t wanted)
{
    uint64_t *hit;
    int64_t *rank;
    CHECK_OK(ALLOCATE(hit, count, &error) && ALLOCATE(rank, count, &error));
    for (int64_t h = 0; h < count; h++)
        rank[h] = h;
    random_choose(random, rank, count, count % 3 ? count : 0);
    for (int64_t h = 0; h < count; h++)
        hit[h] = hit_make(floorf((float)(rank[h] - 20) / 4), rank[h]);
    set->select(hit, count, wanted);
    for (int64_t h = 0; h < count; h++) {
        CHECK((hit_position(hit[h]) < wanted) == (h < wanted) && rank[hit_position(hit[h])] >= 0);
        rank[hit_position(hit[h])] = -1;
    }
    free(hit);
    free(rank);
}

int main(void)
{
    const struct kernels *sets[] = {kernels_portable(), kernels_avx2(), kernels_avx512()};
    for (int64_t s = 0; s < COUNT_OF(sets); s++)
        for (int64_t n = 0; sets[s] && n <= LONGEST; n += 1 + n / 20) {
            struct random random = random_substream(1, n);
            check_sums(sets[s], &random, n);
            check_filter(sets[s], &random, 16, n);
            check_filter(sets[s], &random, 8, n);
            for (int64_t wanted = 1; wanted <= n; wanted += 1 + wanted / 2)
                check_selection(sets[s], &random, n > 280 ? 20 * n : n, wanted);
        }
    passed("every kernel agrees with plain loops");
    return 0;
}
