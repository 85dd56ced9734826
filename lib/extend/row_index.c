#include "extend/row_index.h"

#include "base/report.h"
#include "base/threads.h"
#include "search/cells.h"

#include <float.h>
#include <math.h>

enum {
    MOST_UNINDEXED = 8192,                 /* so few rows, or centres, are all compared */
    MOST_LEVELS = 4,                       /* each has about a 256th of the rows of the one below */
    FEWEST_PROBES = MOST_INDEX_NEIGHBOURS, /* no cell is empty, so they hold enough rows */
    MOST_PROBES = 256,
    SHORTLIST = 16, /* rows that are measured exactly; 16 bits order them almost rightly */
    BITS = 16,
    SAMPLE = 256, /* rows on which the recall is measured */
    CHUNK = 2048, /* queries that a thread takes at a time */
};

static const double RECALL = 0.95;

/* A query is shrunk to this multiple of the longest saved row, so that its square fits a float. */
static const double LONGEST_QUERY = 1e6;

/* The saved rows, or the centres of the cells of the level below. */
struct level {
    int64_t cells, probes; /* with no probes, every cell is searched */
    int64_t *start;        /* of each cell in the panels */
    int32_t *row;          /* at each place in the panels, or -1 */
    struct panels panels;
};

struct row_index {
    const struct space *saved;
    double *centre; /* subtracted before rounding */
    int levels;     /* none for rows that are searched exactly */
    struct level level[MOST_LEVELS];
    struct arena arena;
};

static double row_factor(const struct row_index *index, double length2)
{
    const double length = sqrt(length2), longest = index->saved->longest;
    if (index->saved->metric == METRIC_COSINE)
        return length > 0 ? 1 / length : 0;
    return longest > 0 ? 1 / fmax(longest, length / LONGEST_QUERY) : 0;
}

static void find_centre(struct row_index *index)
{
    const struct space *saved = index->saved;
    for (int64_t s = 0; s < SAMPLE; s++) {
        const int64_t i = s * saved->rows / SAMPLE;
        const double factor = row_factor(index, saved->length2[i]) / SAMPLE;
        for (int64_t c = 0; c < saved->columns; c++)
            index->centre[c] += factor * cell_at(saved->cell, space_row(saved, i).values, c);
    }
}

/* Round `count` rows, evenly spaced, so that a filter's bound estimates half of the squared distance. */
static bool round_rows(const struct row_index *index, const struct space *rows, int64_t count, struct sketch *sketch,
                       struct error *error)
{
    const int64_t n = rows->columns, stride = n + CACHE_LINE;
    struct arena arena = {.error = error, .failed = !sketch_create(sketch, count, ceil_div(n, 32 / BITS), BITS, error)};
    double *doubles = ARENA_TAKE(&arena, double, threads_count() * stride);
    float *floats = ARENA_TAKE(&arena, float, threads_count() * stride);
#pragma omp parallel for
    for (int64_t s = 0; s < (arena.failed ? 0 : count); s++) {
        const int64_t i = s * rows->rows / count;
        double *row = doubles + thread_number() * stride;
        float *shifted = floats + thread_number() * stride;
        matrix_rows_f64(rows->part, i, 1, row);
        rows->kernels->shift(CELL_F64, row, row_factor(index, rows->length2[i]), index->centre, n, shifted);
        const struct rounding rounded = rows->kernels->round(shifted, n, BITS, sketch->word + s * sketch->words);
        const bool has_no_angle = rows->metric == METRIC_COSINE && rows->length2[i] == 0;
        sketch->row[s] =
            (struct sketch_row){rounded.scale, (rounded.length2 + (float)has_no_angle) / 2, .sum = rounded.sum};
    }
    return arena_free(&arena);
}

/* Without `cells`, the rows are cut into runs. */
static struct row_set rows_of_cell(const struct sketch *sketch, const struct cells *cells, int64_t c)
{
    return cells ? cells_rows(cells, c)
                 : row_set_slice((struct row_set){.count = sketch->rows}, c * LARGEST_CELL, LARGEST_CELL);
}

static struct panels panels_of_cell(const struct level *level, int64_t c)
{
    return panels_slice(&level->panels, level->start[c], level->start[c + 1] - level->start[c]);
}

static bool add_level(struct row_index *index, const struct sketch *sketch, const struct cells *cells)
{
    struct level *level = &index->level[index->levels++];
    level->cells = cells ? cells->count : ceil_div(sketch->rows, LARGEST_CELL);
    level->start = ARENA_TAKE(&index->arena, int64_t, level->cells + 1);
    if (index->arena.failed)
        return false;
    for (int64_t c = 0; c < level->cells; c++)
        level->start[c + 1] = level->start[c] + panels_padded(rows_of_cell(sketch, cells, c).count);
    level->row = ARENA_TAKE(&index->arena, int32_t, level->start[level->cells]);
    level->panels = panels_take(&index->arena, level->start[level->cells], sketch->words);
#pragma omp parallel for schedule(dynamic, 64)
    for (int64_t c = 0; c < (index->arena.failed ? 0 : level->cells); c++) {
        const struct row_set rows = rows_of_cell(sketch, cells, c);
        struct panels panels = panels_of_cell(level, c);
        panels_fill(&panels, index->saved->kernels, sketch, rows);
        for (int64_t r = 0; r < panels.rows; r++)
            level->row[level->start[c] + r] = r < rows.count ? (int32_t)row_set_at(rows, r) : -1;
    }
    return !index->arena.failed;
}

static bool add_levels(struct row_index *index, const struct sketch *sketch, struct error *error)
{
    if (sketch->rows <= MOST_UNINDEXED || index->levels == MOST_LEVELS - 1)
        return add_level(index, sketch, NULL);
    struct cells cells = {0};
    const bool ok = cells_make(&cells, index->saved->kernels, sketch, 1, error) && add_level(index, sketch, &cells) &&
                    add_levels(index, &cells.centres, error);
    cells_free(&cells);
    return ok;
}

/* Queries at one level. Each keeps the `wanted` least hits that it has met, so the order of meeting changes nothing. */
struct level_search {
    const struct kernels *kernels;
    const struct level *level;
    const struct sketch *queries;
    const int32_t *cell; /* level->probes for each query, the nearest first, and -1 for none */
    int64_t wanted;
    uint64_t *hit; /* room for twice `wanted` each */
    int32_t *count;
    float *limit;
};

static void keep_least(const struct level_search *s, int64_t q)
{
    uint64_t *kept = s->hit + 2 * q * s->wanted, greatest = 0;
    if (s->count[q] < s->wanted)
        return;
    s->kernels->select(kept, s->count[q], s->wanted);
    s->count[q] = (int32_t)s->wanted;
    for (int64_t k = 0; k < s->wanted; k++)
        greatest = kept[k] > greatest ? kept[k] : greatest;
    s->limit[q] = hit_bound(greatest);
}

static void add_hits(const struct level_search *s, int64_t q, const int32_t *row, uint64_t *hit, int64_t count)
{
    /* A cell's rows ascend, so ties fall the same way by place as by row. */
    if (count > s->wanted)
        s->kernels->select(hit, count, s->wanted);
    for (int64_t k = 0; k < min64(count, s->wanted); k++)
        s->hit[2 * q * s->wanted + s->count[q]++] = hit_make(hit_bound(hit[k]), row[hit_position(hit[k])]);
    if (count > 0)
        keep_least(s, q);
}

static void meet_cell(const struct level_search *s, int64_t c, struct row_set queries, struct hits hits)
{
    const struct panels panels = panels_of_cell(s->level, c);
    for (int64_t from = 0; from < queries.count; from += TILE_ROWS) {
        struct tile tile;
        const int64_t count = tile_fill(&tile, s->queries, queries, from);
        for (int64_t r = 0; r < count; r++)
            tile.limit[r] = s->limit[row_set_at(queries, from + r)];
        tile_filter(s->kernels, s->queries, &tile, &panels, &hits);
        for (int64_t r = 0; r < count; r++)
            add_hits(s, row_set_at(queries, from + r), s->level->row + s->level->start[c], hits.hit[r], hits.count[r]);
    }
}

/* Counting sort of the queries by their probes from..to. Afterwards end[c] is where cell c's end in `sorted`. */
static void sort_by_cell(const struct level_search *s, struct row_set queries, int64_t from, int64_t to, int32_t *end,
                         int32_t *sorted)
{
    const int64_t probes = s->level->probes;
    memset(end, 0, (size_t)(s->level->cells + 1) * sizeof *end);
    for (int64_t r = 0; r < queries.count; r++)
        for (int64_t q = row_set_at(queries, r), p = from; p < to && s->cell[q * probes + p] >= 0; p++)
            end[s->cell[q * probes + p] + 1]++;
    for (int64_t c = 0; c < s->level->cells; c++)
        end[c + 1] += end[c];
    for (int64_t r = 0; r < queries.count; r++)
        for (int64_t q = row_set_at(queries, r), p = from; p < to && s->cell[q * probes + p] >= 0; p++)
            sorted[end[s->cell[q * probes + p]]++] = (int32_t)q;
}

/* Every query goes to its nearest cell first, after which few pairs pass the filter. */
static void search_chunk(const struct level_search *s, struct row_set queries, int32_t *scratch, struct hits hits)
{
    int32_t *end = scratch, *sorted = scratch + s->level->cells + 1;
    for (int64_t c = 0; !s->cell && c < s->level->cells; c++)
        meet_cell(s, c, queries, hits);
    for (int later = 0; s->cell && later < 2; later++) {
        sort_by_cell(s, queries, later, later ? s->level->probes : 1, end, sorted);
        for (int64_t c = 0, from = 0; c < s->level->cells; from = end[c++])
            meet_cell(s, c, (struct row_set){.count = end[c] - from, .list = sorted + from}, hits);
    }
}

/* `wanted` rows of a level for each query: the nearest, then the rest in any order, then -1 if too few were met. */
static bool search_level(const struct row_index *index, const struct level *level, const struct sketch *queries,
                         int64_t wanted, int32_t *found, struct error *error)
{
    const int64_t count = queries->rows, chunk = min64(CHUNK, ceil_div(count + 1, threads_count()));
    const int64_t room = level->cells + 1 + chunk * level->probes;
    struct arena arena = {.error = error};
    int32_t *cell = level->probes ? ARENA_TAKE(&arena, int32_t, count * level->probes) : NULL;
    arena.failed = arena.failed || (cell && !search_level(index, level + 1, queries, level->probes, cell, error));
    struct level_search s = {index->saved->kernels, level, queries, cell, .wanted = wanted};
    s.hit = ARENA_TAKE(&arena, uint64_t, 2 * count * wanted);
    s.count = ARENA_TAKE(&arena, int32_t, count);
    s.limit = ARENA_TAKE(&arena, float, count);
    int32_t *scratch = ARENA_TAKE(&arena, int32_t, threads_count() * room), *order = ARENA_TAKE(&arena, int32_t, count);
    const struct hits *hits = hits_take_for_threads(&arena, LARGEST_CELL);
    if (arena.failed)
        return arena_free(&arena);
    /* Queries with the same nearest cell probe much the same others, and so fill a tile. */
    struct row_set all = {.count = count};
    if (cell) {
        sort_by_cell(&s, all, 0, 1, scratch, order);
        all.list = order;
    }
    for (int64_t q = 0; q < count; q++)
        s.limit[q] = FLT_MAX;
#pragma omp parallel for schedule(dynamic)
    for (int64_t from = 0; from < count; from += chunk) {
        const struct row_set some = row_set_slice(all, from, chunk);
        search_chunk(&s, some, scratch + thread_number() * room, hits[thread_number()]);
        for (int64_t r = 0; r < some.count; r++) {
            const int64_t q = row_set_at(some, r);
            s.kernels->select(s.hit + 2 * q * wanted, s.count[q], 1);
            for (int64_t k = 0; k < wanted; k++)
                found[q * wanted + k] = k < s.count[q] ? hit_position(s.hit[2 * q * wanted + k]) : -1;
        }
    }
    return arena_free(&arena);
}

static double share_found(const int32_t *truth, const int32_t *found, int64_t wanted)
{
    int64_t held = 0;
    for (int64_t k = 0; k < SAMPLE * wanted; k++)
        for (int64_t j = k - k % wanted; j < k - k % wanted + wanted; j++)
            held += found[j] == truth[k];
    return (double)held / (double)(SAMPLE * wanted);
}

/* The fewest probes, by steps of a quarter, that give the recall on the sample. */
static bool count_probes(const struct row_index *index, struct level *level, const struct sketch *sample,
                         int64_t wanted, struct error *error)
{
    struct arena arena = {.error = error};
    int32_t *truth = ARENA_TAKE(&arena, int32_t, SAMPLE * wanted),
            *found = ARENA_TAKE(&arena, int32_t, SAMPLE * wanted);
    bool ok = !arena.failed && search_level(index, level, sample, wanted, truth, error);
    double recall = 0;
    while (ok && recall < RECALL && level->probes < min64(MOST_PROBES, level->cells)) {
        level->probes = min64(max64(FEWEST_PROBES, level->probes * 5 / 4), min64(MOST_PROBES, level->cells));
        ok = search_level(index, level, sample, wanted, found, error);
        recall = share_found(truth, found, wanted);
    }
    verbose("probing %" PRId64 " of %" PRId64 " cells, for a recall of %.3f on a sample", level->probes, level->cells,
            recall);
    return arena_free(&arena) && ok;
}

static bool build_levels(struct row_index *index, struct error *error)
{
    const struct space *saved = index->saved;
    if (!(index->centre = ARENA_TAKE(&index->arena, double, saved->columns)))
        return false;
    find_centre(index);
    struct sketch all = {0}, sample = {0};
    bool ok = round_rows(index, saved, saved->rows, &all, error) && add_levels(index, &all, error) &&
              round_rows(index, saved, SAMPLE, &sample, error);
    for (int l = 0; ok && l < index->levels - 1; l++)
        ok = count_probes(index, &index->level[l], &sample, l ? index->level[l - 1].probes : SHORTLIST, error);
    sketch_free(&all);
    sketch_free(&sample);
    return ok;
}

struct row_index *row_index_build(const struct space *saved, struct error *error)
{
    struct row_index *index;
    if (!ALLOCATE(index, 1, error))
        return NULL;
    *index = (struct row_index){.saved = saved, .arena.error = error};
    if (space_is_sparse(saved) || saved->columns == 0 || saved->rows <= MOST_UNINDEXED || build_levels(index, error))
        return index;
    row_index_free(index);
    return NULL;
}

void row_index_free(struct row_index *index)
{
    if (index)
        arena_free(&index->arena);
    free(index);
}

/* As space_similarity, between a query and a saved row, whose cells may differ in type. `rows` has both as doubles. */
static double similarity(const struct space *saved, int64_t j, double query_length2, const double *rows)
{
    const int64_t n = saved->columns;
    if (saved->metric == METRIC_EUCLIDEAN)
        return 0 - sqrt(saved->kernels->distance2(CELL_F64, rows, rows + n, n));
    const double product = query_length2 * saved->length2[j];
    const double lengths = isnormal(product) ? sqrt(product) : sqrt(query_length2) * sqrt(saved->length2[j]);
    return lengths > 0 ? fmax(-1, fmin(1, saved->kernels->dot(CELL_F64, rows, rows + n, n) / lengths)) : 0;
}

static bool measure_shortlists(const struct space *saved, const struct space *queries, const int32_t *found,
                               struct neighbours *out, struct error *error)
{
    const int64_t stride = 2 * saved->columns + CACHE_LINE;
    double *scratch;
    if (!ALLOCATE(scratch, threads_count() * stride, error))
        return false;
#pragma omp parallel for schedule(dynamic, 256)
    for (int64_t q = 0; q < queries->rows; q++) {
        const int32_t *list = found + q * SHORTLIST;
        double *rows = scratch + thread_number() * stride;
        for (int64_t k = 0; k < SHORTLIST && list[k] >= 0; k++)
            space_prefetch(saved, list[k]);
        matrix_rows_f64(queries->part, q, 1, rows);
        for (int64_t k = 0; k < SHORTLIST && list[k] >= 0; k++) {
            matrix_rows_f64(saved->part, list[k], 1, rows + saved->columns);
            neighbours_offer(out, q, similarity(saved, list[k], queries->length2[q], rows), list[k]);
        }
    }
    neighbours_sort(out);
    free(scratch);
    return true;
}

bool row_index_search(const struct row_index *index, const struct matrix *queries, int64_t k, struct neighbours *out,
                      struct error *error)
{
    const struct space *saved = index->saved;
    if (index->levels == 0)
        return neighbours_among(queries, saved->part, saved->metric, k, out, error);
    *out = (struct neighbours){0};
    struct space space = {0};
    struct sketch sketch = {0};
    int32_t *found = NULL;
    const bool ok =
        space_open(&space, queries, saved->metric, error) && round_rows(index, &space, space.rows, &sketch, error) &&
        ALLOCATE(found, space.rows * SHORTLIST, error) &&
        search_level(index, index->level, &sketch, SHORTLIST, found, error) &&
        neighbours_create(out, 0, space.rows, k, error) && measure_shortlists(saved, &space, found, out, error);
    free(found);
    sketch_free(&sketch);
    space_free(&space);
    return ok;
}
