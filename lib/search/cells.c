#include "search/cells.h"

#include "base/random.h"
#include "base/threads.h"

enum {
    GROWTH = 8,        /* the cells multiply by this from one level to the next */
    REACH = 64,        /* the centres that a row chooses among */
    MEAN_SAMPLE = 256, /* rows that are enough to place a centre */
    PIECE = 1024,      /* rows that a thread takes at a time */
};

static void rank_centres(const struct centre_index *centre_index, const struct sketch *sketch, struct row_set rows,
                         struct row_set candidates, int64_t wanted, int32_t *found)
{
    const struct kernels *kernels = centre_index->cells->kernels;
    struct panels panels = centre_index->panels[thread_number()];
    struct hits hits = centre_index->hits[thread_number()];
    panels_fill(&panels, kernels, centre_index->centres, candidates);
    for (int64_t from = 0; from < rows.count; from += TILE_ROWS) {
        struct tile tile;
        const int64_t count = tile_fill(&tile, sketch, rows, from);
        tile_filter(kernels, sketch, &tile, &panels, &hits);
        for (int64_t r = 0; r < count; r++) {
            kernels->select(hits.hit[r], candidates.count, wanted);
            kernels->select(hits.hit[r], wanted, 1);
            for (int64_t w = 0; w < wanted; w++)
                *found++ = (int32_t)row_set_at(candidates, hit_position(hits.hit[r][w]));
        }
    }
}

struct centre_index centre_index_take(struct arena *arena, const struct cells *cells, const struct sketch *centres,
                                      int64_t reach)
{
    struct centre_index centre_index = {.cells = cells, .centres = centres, .reach = min64(reach, centres->rows)};
    centre_index.near = ARENA_TAKE(arena, int32_t, cells->count * centre_index.reach);
    centre_index.panels = panels_take_for_threads(arena, centres->rows, centres->words);
    centre_index.hits = hits_take_for_threads(arena, centres->rows);
    if (arena->failed)
        return centre_index;
    const struct row_set own = {.count = cells->count}, all = {.count = centres->rows};
#pragma omp parallel for schedule(dynamic)
    for (int64_t c = 0; c < cells->count; c += REACH)
        rank_centres(&centre_index, &cells->centres, row_set_slice(own, c, REACH), all, centre_index.reach,
                     centre_index.near + c * centre_index.reach);
    return centre_index;
}

void centre_index_find(const struct centre_index *centre_index, struct row_set rows, int64_t wanted, int32_t *found)
{
    const struct cells *cells = centre_index->cells;
    for (int64_t from = 0, to = 0; from < rows.count; from = to) {
        const int32_t cell = cells->cell_of[row_set_at(rows, from)];
        while (to < rows.count && cells->cell_of[row_set_at(rows, to)] == cell)
            to++;
        const struct row_set candidates = {.count = centre_index->reach,
                                           .list = centre_index->near + cell * centre_index->reach};
        rank_centres(centre_index, cells->sketch, row_set_slice(rows, from, to - from), candidates, wanted,
                     found + from * wanted);
    }
}

/* A centre's offset is half its squared length, so that a filter's bounds order the centres by distance. */
static void place_centre(const struct cells *cells, struct row_set rows, float *total, struct sketch *centres,
                         int64_t c)
{
    const struct sketch *sketch = cells->sketch;
    const int64_t n = sketch_coordinates(sketch), sample = min64(rows.count, MEAN_SAMPLE);
    memset(total, 0, (size_t)n * sizeof *total);
    for (int64_t s = 0; s < sample; s++) {
        const int64_t i = row_set_at(rows, s * rows.count / sample);
        sketch_prefetch(sketch, row_set_at(rows, min64(s + TILE_ROWS, sample - 1) * rows.count / sample));
        cells->kernels->accumulate(sketch->word + i * sketch->words, sketch->row[i].scale / (float)sample, n,
                                   sketch->bits, total);
    }
    const struct rounding rounded = cells->kernels->round(total, n, sketch->bits, centres->word + c * sketch->words);
    centres->row[c] = (struct sketch_row){rounded.scale, rounded.length2 / 2, .sum = rounded.sum};
}

/* The cells' means or, given a seed, `count` rows drawn evenly from the cells. */
static bool place_centres(const struct cells *cells, int64_t count, const int64_t *seed, struct sketch *centres,
                          struct error *error)
{
    const struct sketch *sketch = cells->sketch;
    const int64_t stride = sketch_coordinates(sketch) + 16;
    float *totals;
    if (!sketch_create(centres, count, sketch->words, sketch->bits, error) ||
        !ALLOCATE(totals, threads_count() * stride, error))
        return false;
#pragma omp parallel for schedule(dynamic, 4)
    for (int64_t c = 0; c < count; c++) {
        struct row_set rows = {.count = 1, .list = cells->order + c * sketch->rows / count};
        if (seed) {
            struct random random = random_substream(*seed, count + c);
            rows.list += random_below(&random, sketch->rows / count);
        }
        place_centre(cells, seed ? rows : cells_rows(cells, c), totals + thread_number() * stride, centres, c);
    }
    free(totals);
    return true;
}

/* Sort the rows by cell_of, which is below `labels`, and cut each run into cells of at most `largest`. */
static bool regroup(struct cells *cells, int64_t labels, int64_t largest, struct error *error)
{
    const int64_t rows = cells->sketch->rows;
    int64_t *end;
    free(cells->start);
    if (!ALLOCATE(cells->start, labels + rows / largest + 2, error) || !ALLOCATE(end, labels + 1, error))
        return false;
    for (int64_t i = 0; i < rows; i++)
        end[cells->cell_of[i] + 1]++;
    cells->count = 0;
    for (int64_t label = 0; label < labels; label++) {
        const int64_t size = end[label + 1], pieces = ceil_div(size, largest);
        for (int64_t p = 1; p <= pieces; p++)
            cells->start[++cells->count] = end[label] + p * size / pieces;
        end[label + 1] += end[label];
    }
    for (int64_t i = 0; i < rows; i++)
        cells->order[end[cells->cell_of[i]]++] = (int32_t)i;
    free(end);
#pragma omp parallel for
    for (int64_t c = 0; c < cells->count; c++)
        for (int64_t p = cells->start[c]; p < cells->start[c + 1]; p++)
            cells->cell_of[cells->order[p]] = (int32_t)c;
    sketch_free(&cells->centres);
    return place_centres(cells, cells->count, NULL, &cells->centres, error);
}

/* One round of Lloyd's algorithm: each row moves to the nearest of `centres`, and the means are taken again. */
static bool move_rows(struct cells *cells, const struct sketch *centres, int64_t largest, struct error *error)
{
    const struct row_set all = {.count = cells->sketch->rows, .list = cells->order};
    struct arena arena = {.error = error};
    const struct centre_index centre_index = centre_index_take(&arena, cells, centres, REACH);
    if (!arena.failed) {
#pragma omp parallel for schedule(dynamic)
        for (int64_t from = 0; from < all.count; from += PIECE) {
            const struct row_set rows = row_set_slice(all, from, PIECE);
            int32_t nearest[PIECE];
            centre_index_find(&centre_index, rows, 1, nearest);
            for (int64_t p = 0; p < rows.count; p++)
                cells->cell_of[row_set_at(rows, p)] = nearest[p];
        }
    }
    return arena_free(&arena) && regroup(cells, centres->rows, largest, error);
}

/*
 * Centres are added by levels, so that a row never has to be compared with more than a few of them. A level only
 * guides the next, so one round is enough for it.
 */
static bool grow_cells(struct cells *cells, int64_t count, int64_t seed, struct error *error)
{
    const int64_t rows = cells->sketch->rows;
    if (!(count <= REACH ? regroup(cells, 1, rows, error) : grow_cells(cells, ceil_div(count, GROWTH), seed, error)))
        return false;
    struct sketch drawn = {0};
    const bool ok = place_centres(cells, count, &seed, &drawn, error) && move_rows(cells, &drawn, rows, error);
    sketch_free(&drawn);
    return ok;
}

bool cells_make(struct cells *cells, const struct kernels *kernels, const struct sketch *sketch, int64_t seed,
                struct error *error)
{
    *cells = (struct cells){.kernels = kernels, .sketch = sketch};
    return ALLOCATE(cells->order, sketch->rows, error) && ALLOCATE(cells->cell_of, sketch->rows, error) &&
           grow_cells(cells, ceil_div(sketch->rows, USUAL_CELL), seed, error) &&
           move_rows(cells, &cells->centres, sketch->rows, error) &&
           move_rows(cells, &cells->centres, LARGEST_CELL, error);
}

void cells_free(struct cells *cells)
{
    free(cells->start);
    free(cells->order);
    free(cells->cell_of);
    sketch_free(&cells->centres);
    *cells = (struct cells){0};
}
