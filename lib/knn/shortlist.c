#include "knn/shortlist.h"

#include "knn/collector.h"

#include <float.h>
#include <math.h>

/* Room for the row itself, its neighbours, and those that rounding may put before them: fewer, if more may be missed.
 */
static int64_t list_length(int64_t k, double recall)
{
    const double strict_share = 0.05; /* a search that may miss no more than this has all the spare places */
    const int64_t spare = k / 4 + 4;
    return 1 + k + (int64_t)ceil((double)spare * fmin(sqrt(strict_share / (1 - recall)), 1));
}

struct shortlists shortlists_take(struct arena *arena, const struct space *space, const struct cells *cells,
                                  int64_t rows, int64_t k, double recall)
{
    struct shortlists lists = {space, cells, .length = list_length(k, recall),
                               .most_at_risk = (int64_t)(2 * (1 - recall) * (double)k + 0.5)};
    lists.hit = ARENA_TAKE(arena, uint64_t, rows * 2 * lists.length);
    lists.count = ARENA_TAKE(arena, int32_t, rows);
    lists.limit = ARENA_TAKE(arena, float, rows);
    lists.similarity = ARENA_TAKE(arena, double, lists.length + 8);
    lists.index = ARENA_TAKE(arena, int32_t, lists.length + 16);
    lists.scratch = hits_take(arena, LARGEST_CELL + 2 * lists.length);
    return lists;
}

void shortlists_clear(struct shortlists *lists, int64_t rows)
{
    for (int64_t r = 0; r < rows; r++) {
        lists->count[r] = 0;
        lists->limit[r] = FLT_MAX;
    }
}

static uint64_t *list_at(const struct shortlists *lists, int64_t r)
{
    return lists->hit + r * 2 * lists->length;
}

/* Make list r the best of at least `length` hits, which may be its own. */
static void keep_best(struct shortlists *lists, int64_t r, uint64_t *hit, int64_t count)
{
    uint64_t *list = list_at(lists, r), worst = 0;
    lists->space->kernels->select(hit, count, lists->length);
    for (int64_t h = 0; h < lists->length; h++) {
        list[h] = hit[h];
        worst = hit[h] > worst ? hit[h] : worst;
    }
    lists->count[r] = (int32_t)lists->length;
    lists->limit[r] = hit_bound(worst);
}

static void add_hits(struct shortlists *lists, int64_t r, uint64_t *hit, int64_t count, int64_t first_position)
{
    const int64_t held = lists->count[r];
    const bool fits = held + count <= 2 * lists->length;
    if (count > 2 * lists->length) {
        lists->space->kernels->select(hit, count, lists->length);
        count = lists->length;
    }
    uint64_t *to = fits ? list_at(lists, r) + held : hit;
    for (int64_t h = 0; h < count; h++)
        to[h] = hit[h] + (uint64_t)first_position;
    if (fits) {
        lists->count[r] += (int32_t)count;
        return;
    }
    memcpy(hit + count, list_at(lists, r), (size_t)held * sizeof *hit);
    keep_best(lists, r, hit, held + count);
}

void shortlists_meet(struct shortlists *lists, struct row_set batch, struct row_set queries, int64_t cell,
                     const struct panels *panels)
{
    const struct cells *cells = lists->cells;
    struct hits hits = lists->scratch;
    for (int64_t from = 0; from < queries.count; from += TILE_ROWS) {
        const struct row_set places = row_set_slice(queries, from, 2 * (int64_t)TILE_ROWS);
        int32_t rows[2 * TILE_ROWS]; /* the second tile's are fetched meanwhile */
        for (int64_t p = 0; p < places.count; p++)
            rows[p] = batch.list[row_set_at(places, p)];
        struct tile tile;
        const int64_t count = tile_fill(&tile, cells->sketch, (struct row_set){.count = places.count, .list = rows}, 0);
        for (int64_t r = 0; r < count; r++)
            tile.limit[r] = lists->limit[row_set_at(places, r)];
        tile_filter(cells->kernels, cells->sketch, &tile, panels, &hits);
        for (int64_t r = 0; r < count; r++)
            if (hits.count[r] > 0)
                add_hits(lists, row_set_at(places, r), hits.hit[r], hits.count[r], cells->start[cell]);
    }
}

/* Cut list r to its length, and put rows in the place of positions. Row i itself is left out. */
static void finish_list(struct shortlists *lists, int64_t r, int64_t i)
{
    uint64_t *hit = list_at(lists, r);
    if (lists->count[r] > lists->length)
        keep_best(lists, r, hit, lists->count[r]);
    int32_t kept = 0;
    for (int64_t h = 0; h < lists->count[r]; h++) {
        const int32_t j = lists->cells->order[hit_position(hit[h])];
        hit[kept] = hit_make(hit_bound(hit[h]), j);
        kept += j != i;
    }
    lists->count[r] = kept;
}

/* The rows of list `next` are fetched between the sums: asked for all at once, they would stall the processor. */
static void measure_list(const struct shortlists *lists, int64_t r, int64_t i, int64_t next)
{
    const uint64_t *hit = list_at(lists, r), *ahead = list_at(lists, next);
    for (int64_t h = 0; h < lists->count[r]; h++) {
        if (h < lists->count[next])
            space_prefetch(lists->space, hit_position(ahead[h]));
        lists->index[h] = hit_position(hit[h]);
        lists->similarity[h] = space_similarity(lists->space, i, lists->index[h]);
    }
}

/*
 * A row left off the list has an estimate past the limit. Were it off by as much as any seen, how many of the
 * neighbours could it pass?
 */
static bool settle_list(const struct shortlists *lists, int64_t r, int64_t i, struct neighbours *heaps)
{
    const struct space *space = lists->space;
    const uint64_t *hit = list_at(lists, r);
    double least_gap = INFINITY;
    for (int64_t h = 0; h < lists->count[r]; h++) {
        const double gap = sketch_cost(space, lists->cells->sketch, lists->similarity[h]) - hit_bound(hit[h]);
        least_gap = gap < least_gap ? gap : least_gap;
    }
    neighbours_choose(heaps, i - heaps->first, 1, lists->similarity, lists->index, lists->count[r]);
    const double *heap = heaps->similarity + (i - heaps->first) * heaps->k;
    int64_t at_risk = 0;
    for (int64_t n = 0; n < heaps->k; n++)
        at_risk += !(sketch_cost(space, lists->cells->sketch, heap[n]) <= lists->limit[r] + least_gap);
    return at_risk <= lists->most_at_risk && *heap > -INFINITY;
}

static inline __attribute__((always_inline)) void prefetch_heap(const struct neighbours *heaps, int64_t i)
{
    const int64_t first = (i - heaps->first) * heaps->k, last = first + heaps->k - 1;
    __builtin_prefetch(heaps->similarity + first, 1);
    __builtin_prefetch(heaps->similarity + last, 1);
    __builtin_prefetch(heaps->index + first, 1);
    __builtin_prefetch(heaps->index + last, 1);
}

int64_t shortlists_settle(struct shortlists *lists, struct row_set batch, struct neighbours *heaps, int32_t *doubtful)
{
    for (int64_t r = 0; r < batch.count; r++)
        finish_list(lists, r, batch.list[r]);
    int64_t count = 0;
    for (int64_t r = 0; r < batch.count; r++) {
        const int64_t i = batch.list[r], next = min64(r + 1, batch.count - 1);
        space_prefetch(lists->space, batch.list[next]);
        prefetch_heap(heaps, i);
        measure_list(lists, r, i, next);
        if (!settle_list(lists, r, i, heaps)) {
            neighbours_clear(heaps, i - heaps->first);
            doubtful[count++] = (int32_t)r;
        }
    }
    return count;
}
