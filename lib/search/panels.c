#include "search/panels.h"

#include "base/threads.h"

#include <float.h>
#include <math.h>

static void *take_aligned(struct arena *arena, int64_t count, int64_t item_size)
{
    char *bytes = arena_take(arena, count + 2 * CACHE_LINE / item_size, (size_t)item_size);
    return bytes ? bytes + CACHE_LINE - (uintptr_t)bytes % CACHE_LINE : NULL;
}

struct panels panels_take(struct arena *arena, int64_t rows, int64_t words)
{
    struct panels panels = {.rows = panels_padded(rows), .words = words};
    panels.word = take_aligned(arena, panels.rows * words, sizeof *panels.word);
    panels.scale = take_aligned(arena, panels.rows, sizeof *panels.scale);
    panels.offset = take_aligned(arena, panels.rows, sizeof *panels.offset);
    panels.limit = take_aligned(arena, panels.rows, sizeof *panels.limit);
    return panels;
}

struct hits hits_take(struct arena *arena, int64_t rows)
{
    struct hits hits = {0};
    for (int r = 0; r < TILE_ROWS; r++)
        hits.hit[r] = take_aligned(arena, panels_padded(rows), sizeof(uint64_t));
    return hits;
}

struct panels *panels_take_for_threads(struct arena *arena, int64_t rows, int64_t words)
{
    struct panels *panels = ARENA_TAKE(arena, struct panels, threads_count());
    for (int t = 0; panels && t < threads_count(); t++)
        panels[t] = panels_take(arena, rows, words);
    return panels;
}

struct hits *hits_take_for_threads(struct arena *arena, int64_t rows)
{
    struct hits *hits = ARENA_TAKE(arena, struct hits, threads_count());
    for (int t = 0; hits && t < threads_count(); t++)
        hits[t] = hits_take(arena, rows);
    return hits;
}

struct panels panels_slice(const struct panels *panels, int64_t first, int64_t rows)
{
    return (struct panels){rows,
                           panels->words,
                           panels->word + first * panels->words,
                           panels->scale + first,
                           panels->offset + first,
                           panels->limit + first};
}

/* Listed rows lie anywhere in memory, so ask for them before they are needed. */
static inline __attribute__((always_inline)) void prefetch_row(const struct sketch *sketch, struct row_set rows,
                                                               int64_t place)
{
    if (rows.list && place < rows.count)
        sketch_prefetch(sketch, rows.list[place]);
}

void panels_fill(struct panels *panels, const struct kernels *kernels, const struct sketch *sketch, struct row_set rows)
{
    const int64_t words = sketch->words, stride = kernels->interleave;
    const uint32_t bias = sketch->bits == 8 ? 0x80808080U : 0;
    const uint32_t surplus = sketch->bits == 8 ? (128 - BYTE_RANGE) * 0x01010101U : 0;
    panels->rows = panels_padded(rows.count);
    for (int64_t j = 0; j < panels->rows; j++) {
        prefetch_row(sketch, rows, j + TILE_ROWS);
        const int64_t i = row_set_at(rows, min64(j, rows.count - 1)), lane = j & (stride - 1);
        const uint32_t *from = sketch->word + i * words;
        uint32_t *to = panels->word + (j - lane) * words + lane;
        for (int64_t w = 0; w < words; w++)
            to[w * stride] = (from[w] ^ bias) - surplus;
        panels->scale[j] = sketch->row[i].scale;
        panels->offset[j] = j < rows.count ? sketch->row[i].offset : INFINITY;
        panels->limit[j] = -INFINITY;
    }
}

int64_t tile_fill(struct tile *tile, const struct sketch *sketch, struct row_set rows, int64_t from)
{
    const int64_t count = min64(TILE_ROWS, rows.count - from);
    for (int64_t r = 0; r < TILE_ROWS; r++) {
        prefetch_row(sketch, rows, from + r + TILE_ROWS);
        const int64_t i = row_set_at(rows, from + min64(r, count - 1));
        tile->word[r] = sketch->word + i * sketch->words;
        tile->sum[r] = sketch->row[i].sum;
        tile->scale[r] = sketch->row[i].scale;
        tile->offset[r] = r < count ? sketch->row[i].offset : INFINITY;
        tile->limit[r] = FLT_MAX;
    }
    tile->extra = NULL;
    return count;
}

void tile_filter(const struct kernels *kernels, const struct sketch *sketch, const struct tile *tile,
                 const struct panels *panels, struct hits *hits)
{
    memset(hits->count, 0, sizeof hits->count);
    (sketch->bits == 8 ? kernels->filter8 : kernels->filter16)(tile, panels, hits);
}
