#include "knn/approximate.h"

#include "base/report.h"
#include "base/threads.h"
#include "knn/collector.h"
#include "knn/probe_count.h"
#include "knn/shortlist.h"

enum {
    FEWEST_ROWS = 8192, /* fewer are searched exactly in about the time that cells take to make */
    BATCH = 4096,       /* rows of neighbouring cells, which probe much the same cells and so share the cache */
};

/* One thread's scratch: the probes of a batch, by row and then by cell. */
struct errands {
    struct shortlists shortlists;
    int32_t *doubtful;
    int32_t *cell, *row; /* here a row is a place in the batch */
    int32_t *end;        /* of each cell's first choices in `row`, then of each cell's later ones */
};

struct search {
    struct scanner *scanner;
    const struct cells *cells;
    const struct collector *collector;
    int64_t probes;
    struct finder finder;
    struct panels panels; /* every row, cell by cell, giving estimates and not bounds */
    int64_t *panel_start;
    struct errands *errands;
};

static struct panels panels_of_cell(const struct search *search, int64_t c)
{
    return panels_slice(&search->panels, search->panel_start[c], search->panel_start[c + 1] - search->panel_start[c]);
}

static void lay_out_cells(struct search *search, struct pool *pool)
{
    const struct cells *cells = search->cells;
    search->panel_start = POOL_TAKE(pool, int64_t, cells->count + 1);
    if (pool->failed)
        return;
    for (int64_t c = 0; c < cells->count; c++)
        search->panel_start[c + 1] = search->panel_start[c] + panels_padded(cells_rows(cells, c).count);
    search->panels = panels_take(pool, search->panel_start[cells->count], cells->sketch->words);
    if (pool->failed)
        return;
#pragma omp parallel for schedule(dynamic, 64)
    for (int64_t c = 0; c < cells->count; c++) {
        struct panels panels = panels_of_cell(search, c);
        const struct row_set rows = cells_rows(cells, c);
        panels_fill(&panels, cells->kernels, cells->sketch, rows);
        for (int64_t r = 0; r < rows.count; r++)
            panels.offset[r] += cells->sketch->row[rows.list[r]].margin;
    }
}

static void take_scratch(struct search *search, struct pool *pool)
{
    search->errands = POOL_TAKE(pool, struct errands, threads_count());
    for (int t = 0; t < threads_count() && !pool->failed; t++) {
        search->errands[t].shortlists =
            shortlists_take(pool, search->scanner->space, search->cells, BATCH, search->collector->lists->k);
        search->errands[t].doubtful = POOL_TAKE(pool, int32_t, BATCH);
        search->errands[t].cell = POOL_TAKE(pool, int32_t, BATCH * search->probes);
        search->errands[t].row = POOL_TAKE(pool, int32_t, BATCH * search->probes);
        search->errands[t].end = POOL_TAKE(pool, int32_t, 2 * search->cells->count + 1);
    }
}

/* Every row goes to its nearest cell first, after which few pairs pass the filter. */
static void sort_errands(const struct search *search, const struct errands *errands, struct row_set places)
{
    const int64_t cells = search->cells->count, probes = search->probes;
    memset(errands->end, 0, (size_t)(2 * cells + 1) * sizeof *errands->end);
    for (int64_t r = 0; r < places.count; r++)
        for (int64_t p = 0; p < probes; p++)
            errands->end[errands->cell[row_set_at(places, r) * probes + p] + (p > 0) * cells + 1]++;
    for (int64_t stop = 0; stop < 2 * cells; stop++)
        errands->end[stop + 1] += errands->end[stop];
    for (int64_t r = 0; r < places.count; r++) {
        const int64_t place = row_set_at(places, r);
        for (int64_t p = 0; p < probes; p++)
            errands->row[errands->end[errands->cell[place * probes + p] + (p > 0) * cells]++] = (int32_t)place;
    }
}

/* Take some rows of a batch to their cells, to make shortlists or, `exactly`, to be scanned. */
static void run_errands(const struct search *search, struct row_set batch, struct row_set places, bool exactly)
{
    struct errands *errands = &search->errands[thread_number()];
    const int64_t cells = search->cells->count;
    sort_errands(search, errands, places);
    for (int64_t stop = 0, from = 0; stop < 2 * cells; from = errands->end[stop++]) {
        const struct row_set visitors = {.count = errands->end[stop] - from, .list = errands->row + from};
        if (visitors.count == 0)
            continue;
        struct panels panels = panels_of_cell(search, stop % cells);
        for (int64_t v = from; exactly && v < errands->end[stop]; v++)
            errands->row[v] = batch.list[errands->row[v]];
        if (exactly)
            scanner_meet(search->scanner, &search->collector->scan, visitors, cells_rows(search->cells, stop % cells),
                         false);
        else
            shortlists_meet(&errands->shortlists, batch, visitors, stop % cells, &panels);
    }
}

/* Returns how many rows had to be scanned. */
static int64_t search_batch(const struct search *search, struct row_set batch)
{
    struct errands *errands = &search->errands[thread_number()];
    finder_find(&search->finder, batch, search->probes, errands->cell);
    shortlists_clear(&errands->shortlists, batch.count);
    run_errands(search, batch, (struct row_set){.count = batch.count}, false);
    const int64_t doubtful =
        shortlists_settle(&errands->shortlists, batch, search->collector->lists, errands->doubtful);
    run_errands(search, batch, (struct row_set){.count = doubtful, .list = errands->doubtful}, true);
    return doubtful;
}

static void search_all(const struct search *search, struct row_set rows)
{
    const int64_t batch = max64(min64(BATCH, rows.count / (8 * (int64_t)threads_count())), USUAL_CELL);
    struct progress progress;
    progress_start(&progress, "searching cells", rows.count);
    int64_t scanned = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : scanned)
    for (int64_t from = 0; from < rows.count; from += batch) {
        scanned += search_batch(search, row_set_slice(rows, from, batch));
        progress_add(&progress, row_set_slice(rows, from, batch).count);
    }
    progress_end(&progress);
    verbose("%" PRId64 " row%s needed more than a shortlist", scanned, plural(scanned));
}

/* A row whose cells held fewer than k others starts again, among all the rows. */
static void complete_short_lists(struct scanner *scanner, const struct collector *collector, int32_t *scratch)
{
    struct neighbours *lists = collector->lists;
    struct row_set rows = {.list = scratch};
    for (int64_t r = 0; r < lists->rows; r++)
        if (lists->index[r * lists->k] == NO_NEIGHBOUR) {
            neighbours_clear(lists, r);
            scratch[rows.count++] = (int32_t)(lists->first + r);
        }
    scan_between(scanner, &collector->scan, rows, (struct row_set){.count = scanner->space->rows});
}

static bool search_cells(struct scanner *scanner, const struct cells *cells, struct effort effort,
                         struct neighbours *lists, struct error *error)
{
    const struct row_set range = {.first = lists->first, .count = lists->rows};
    struct collector collector = {.space = scanner->space, .lists = lists, .rows = range};
    struct search search = {scanner, cells, &collector, .probes = effort.probes};
    struct pool pool = {.error = error, .failed = !collector_start(&collector, error)};
    int32_t *by_cell = POOL_TAKE(&pool, int32_t, range.count);
    search.finder = finder_take(&pool, cells, &cells->centres, effort.reach);
    lay_out_cells(&search, &pool);
    take_scratch(&search, &pool);
    if (!pool.failed) {
        for (int64_t p = 0, count = 0; count < range.count; p++)
            if (cells->order[p] >= range.first && cells->order[p] < range.first + range.count)
                by_cell[count++] = cells->order[p];
        scanner_read_bars(scanner, &collector.scan, range);
        search_all(&search, (struct row_set){.count = range.count, .list = by_cell});
        complete_short_lists(scanner, &collector, by_cell);
        neighbours_sort(lists);
    }
    collector_end(&collector);
    return pool_free(&pool);
}

/* An exact search meets each pair once, and is no slower than probing a third of the cells. */
static bool is_worthwhile(struct effort effort, const struct cells *cells, double recall)
{
    if (3 * effort.probes > cells->count)
        return false;
    verbose("probing %" PRId64 " of %" PRId64 " cells, for a recall of %.3f on a sample", effort.probes, cells->count,
            effort.recall);
    if (effort.recall < recall)
        notice("these rows are hard to search: about %.0f%% of the true neighbours were found; "
               "without --approximate all would be",
               100 * effort.recall);
    return true;
}

bool neighbours_approximate(const struct space *space, struct row_set rows, int64_t k, const struct approximation *how,
                            struct neighbours *out, struct error *error)
{
    *out = (struct neighbours){0};
    const bool has_cells = !space_is_sparse(space) && space->rows >= FEWEST_ROWS && how->recall < 1;
    struct cells cells = {0};
    struct effort effort = {0};
    struct scanner *scanner = scanner_open(space, error);
    bool ok = scanner && (!has_cells || (cells_make(&cells, space->kernels, &scanner->sketch, how->seed, error) &&
                                         effort_measure(scanner, &cells, k, how->recall, how->seed, &effort, error)));
    if (ok && has_cells && is_worthwhile(effort, &cells, how->recall)) {
        ok = neighbours_create(out, rows.first, rows.count, k, error) &&
             search_cells(scanner, &cells, effort, out, error);
    } else if (ok) {
        verbose("searching exactly, which is as quick here");
        ok = neighbours_of_range(space, scanner, rows.first, rows.count, k, out, error);
    }
    if (!ok)
        neighbours_free(out);
    cells_free(&cells);
    scanner_free(scanner);
    return ok;
}
