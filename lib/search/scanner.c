#include "search/scanner.h"

#include "base/threads.h"

#include <float.h>
#include <math.h>
#include <sched.h>

enum {
    MOST_FETCHED = 12,
    MOST_DENSE_ROWS = 2048,
    BLOCK_BYTES = 384 << 10,
    MOST_SPARSE_ROWS = 4096,
    FEWEST_SPARSE_ROWS = 256
};

/* Query rows on their way past one block of base rows. */
struct block_scan {
    struct scanner *scanner;
    const struct scan *scan;
    struct row_set base;
    struct panels *panels;
    bool both_ways;
};

static double clamp(double value, double most)
{
    return value > most ? most : value < -most ? -most : value;
}

static double square_if_positive(double x)
{
    return x > 0 ? x * x : 0;
}

/* Row i's price as a cost. Distances do not add when squared, so they rely on (a + b)^2 <= 2 a^2 + 2 b^2. */
static double price_cost(const struct scanner *scanner, const struct scan *scan, int64_t i)
{
    if (!scan->price)
        return 0;
    const double unit = scanner->sketch.unit, price = scan->price[i];
    if (scanner->space->metric == METRIC_EUCLIDEAN)
        return clamp(-2 * square_if_positive(-price * unit), 1e30);
    return clamp(2 * price * (scanner->space->metric == METRIC_DOT ? unit * unit : 1), 1e30);
}

static float with_price(float offset, double paid)
{
    return (float)(offset + paid - 4 * FLT_EPSILON * (fabs(paid) + fabsf(offset)));
}

/* The greatest cost, with both rows' prices, at which a pair can reach row i's bar. */
static float limit_of(const struct scanner *scanner, const struct scan *scan, int64_t i)
{
    const bool is_split = scan->price && scanner->space->metric == METRIC_EUCLIDEAN;
    const double cost = (is_split ? 2 : 1) * sketch_cost(scanner->space, &scanner->sketch, scan->bar[i]);
    return (float)clamp(cost + price_cost(scanner, scan, i), FLT_MAX);
}

static double similarity_of(const struct scanner *scanner, double cost)
{
    const double longest = scanner->space->longest;
    if (scanner->space->metric == METRIC_COSINE)
        return cost > 0 ? 1 - cost / 2 : 1;
    if (scanner->space->metric == METRIC_DOT)
        return -cost / 2 * longest * longest;
    return cost > 0 ? -sqrt(cost) * longest : 0;
}

static float read_limit(const struct scanner *scanner, int64_t i)
{
    return atomic_load_explicit(&scanner->threshold[i].limit, memory_order_relaxed);
}

static void enter(struct row_threshold *threshold)
{
    for (int tries = 0; atomic_exchange_explicit(&threshold->busy, true, memory_order_acquire); tries++)
        if (tries > 100)
            sched_yield();
}

static void leave(struct row_threshold *threshold)
{
    atomic_store_explicit(&threshold->busy, false, memory_order_release);
}

/* With row i's lock held. Returns its limit afterwards. */
static float visit_pair(const struct block_scan *pass, int64_t i, int64_t j, float bound)
{
    const struct scanner *scanner = pass->scanner;
    const struct scan *scan = pass->scan;
    const double upper = similarity_of(scanner, bound - price_cost(scanner, scan, i) - price_cost(scanner, scan, j));
    const double bar = scan->bar[i];
    if (i != j && upper - (scan->price ? scan->price[j] : 0) >= bar)
        scan->visit(scan->context, i, j, upper);
    if (scan->bar[i] != bar)
        atomic_store_explicit(&scanner->threshold[i].limit, limit_of(scanner, scan, i), memory_order_relaxed);
    return read_limit(scanner, i);
}

static void visit_query_row(const struct block_scan *pass, int64_t i, const uint64_t *hit, int64_t count)
{
    enter(&pass->scanner->threshold[i]);
    float limit = read_limit(pass->scanner, i);
    for (int64_t h = 0; h < count; h++)
        if (hit_bound(hit[h]) <= limit)
            limit = visit_pair(pass, i, row_set_at(pass->base, hit_position(hit[h])), hit_bound(hit[h]));
    leave(&pass->scanner->threshold[i]);
}

static void visit_base_rows(const struct block_scan *pass, int64_t i, const uint64_t *hit, int64_t count)
{
    for (int64_t h = 0; h < count; h++) {
        const int32_t place = hit_position(hit[h]);
        if (hit_bound(hit[h]) > pass->panels->limit[place])
            continue;
        const int64_t j = row_set_at(pass->base, place);
        enter(&pass->scanner->threshold[j]);
        pass->panels->limit[place] = visit_pair(pass, j, i, hit_bound(hit[h]));
        leave(&pass->scanner->threshold[j]);
    }
}

static void load_tile(const struct block_scan *pass, struct tile *tile, struct row_set queries, int64_t from)
{
    const struct scanner *scanner = pass->scanner;
    const struct workspace *mine = &scanner->workspace[thread_number()];
    const int64_t count = tile_fill(tile, &scanner->sketch, queries, from), width = pass->panels->rows;
    tile->extra = mine->extra;
    for (int64_t r = 0; r < count; r++) {
        const int64_t i = row_set_at(queries, from + r);
        tile->limit[r] = read_limit(scanner, i);
        if (pass->scan->price)
            tile->offset[r] = with_price(tile->offset[r], price_cost(scanner, pass->scan, i));
        if (mine->extra)
            postings_multiply(&mine->postings, scanner->space, &scanner->sketch, i,
                              pass->scan->may_skip_no_shared_column, mine->extra + r * width, width);
        if (queries.list && from + r + TILE_ROWS < queries.count)
            __builtin_prefetch(&scanner->threshold[queries.list[from + r + TILE_ROWS]]);
    }
}

/* Put the most promising hits first, and start fetching the rows that their visits will read. */
static void prepare_visits(const struct block_scan *pass, struct row_set rows, const struct hits *hits)
{
    const struct space *space = pass->scanner->space;
    const int64_t wanted = pass->scan->wanted;
    for (int64_t r = 0; r < rows.count; r++) {
        const int64_t count = hits->count[r];
        if (count == 0)
            continue;
        if (wanted > 0 && count > wanted + wanted / 2)
            space->kernels->select(hits->hit[r], count, wanted + 1); /* one may be the row itself */
        space_prefetch(space, row_set_at(rows, r));
        __builtin_prefetch(&pass->scan->bar[row_set_at(rows, r)]);
        for (int64_t h = 0; h < min64(count, MOST_FETCHED); h++)
            space_prefetch(space, row_set_at(pass->base, hit_position(hits->hit[r][h])));
    }
}

static void make_visits(const struct block_scan *pass, struct row_set rows, const struct hits *hits)
{
    for (int64_t r = 0; r < rows.count; r++) {
        if (hits->count[r] == 0)
            continue;
        visit_query_row(pass, row_set_at(rows, r), hits->hit[r], hits->count[r]);
        if (pass->both_ways)
            visit_base_rows(pass, row_set_at(rows, r), hits->hit[r], hits->count[r]);
    }
}

/* A tile's visits wait for the next tile's products, which hide the time that memory takes. */
static void run_pass(const struct block_scan *pass, struct row_set queries)
{
    const struct scanner *scanner = pass->scanner;
    struct hits hits[2] = {scanner->hits[0][thread_number()], scanner->hits[1][thread_number()]};
    struct row_set waiting = {0};
    int turn = 0;
    for (int64_t from = 0; from < queries.count; from += TILE_ROWS, turn = !turn) {
        struct tile tile;
        load_tile(pass, &tile, queries, from);
        tile_filter(scanner->space->kernels, &scanner->sketch, &tile, pass->panels, &hits[turn]);
        make_visits(pass, waiting, &hits[!turn]);
        waiting = row_set_slice(queries, from, TILE_ROWS);
        prepare_visits(pass, waiting, &hits[turn]);
    }
    make_visits(pass, waiting, &hits[!turn]);
}

static void scan_block(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base,
                       bool both_ways)
{
    struct workspace *mine = &scanner->workspace[thread_number()];
    struct panels panels = scanner->panels[thread_number()];
    panels_fill(&panels, scanner->space->kernels, &scanner->sketch, base);
    for (int64_t place = 0; place < base.count; place++) {
        const int64_t j = row_set_at(base, place);
        if (scan->price)
            panels.offset[place] = with_price(panels.offset[place], price_cost(scanner, scan, j));
        if (both_ways)
            panels.limit[place] = read_limit(scanner, j);
    }
    if (mine->extra)
        postings_fill(&mine->postings, scanner->space, &scanner->sketch, base);
    run_pass(&(struct block_scan){scanner, scan, base, &panels, both_ways}, queries);
}

void scanner_meet(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base,
                  bool both_ways)
{
    for (int64_t from = 0; queries.count > 0 && from < base.count; from += scanner->block_rows)
        scan_block(scanner, scan, queries, row_set_slice(base, from, scanner->block_rows), both_ways);
}

void scanner_read_bars(struct scanner *scanner, const struct scan *scan, struct row_set rows)
{
#pragma omp parallel for if (rows.count > 100000)
    for (int64_t place = 0; place < rows.count; place++) {
        const int64_t i = row_set_at(rows, place);
        atomic_store_explicit(&scanner->threshold[i].limit, limit_of(scanner, scan, i), memory_order_relaxed);
    }
}

static void take_scratch(struct scanner *scanner)
{
    const bool sparse = space_is_sparse(scanner->space);
    const int64_t words = scanner->sketch.words, cached = BLOCK_BYTES / (4 * max64(words, 1));
    const int64_t rows =
        sparse ? max64(min64(2 * cached, MOST_SPARSE_ROWS), FEWEST_SPARSE_ROWS) : min64(cached + 1, MOST_DENSE_ROWS);
    scanner->block_rows = panels_padded(min64(rows, scanner->space->rows + 1));

    struct arena *arena = &scanner->arena;
    scanner->threshold = ARENA_TAKE(arena, struct row_threshold, scanner->space->rows);
    scanner->workspace = ARENA_TAKE(arena, struct workspace, threads_count());
    scanner->panels = panels_take_for_threads(arena, scanner->block_rows, words);
    for (int turn = 0; turn < 2; turn++)
        scanner->hits[turn] = hits_take_for_threads(arena, scanner->block_rows);
    for (int t = 0; sparse && t < threads_count() && !arena->failed; t++) {
        scanner->workspace[t].postings = postings_take(arena, scanner->space, scanner->block_rows);
        scanner->workspace[t].extra = ARENA_TAKE(arena, float, TILE_ROWS * scanner->block_rows);
    }
}

struct scanner *scanner_open(const struct space *space, struct error *error)
{
    struct scanner *scanner;
    if (!ALLOCATE(scanner, 1, error))
        return NULL;
    *scanner = (struct scanner){.space = space, .arena = {.error = error}};
    if (sketch_space(space, &scanner->sketch, error)) {
        take_scratch(scanner);
        if (!scanner->arena.failed)
            return scanner;
    }
    scanner_free(scanner);
    return NULL;
}

void scanner_free(struct scanner *scanner)
{
    if (!scanner)
        return;
    sketch_free(&scanner->sketch);
    arena_free(&scanner->arena);
    free(scanner);
}
