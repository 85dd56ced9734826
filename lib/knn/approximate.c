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
struct probe_lists {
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
    double recall;
    struct centre_index centre_index;
    struct panels panels; /* every row, cell by cell, giving estimates and not bounds */
    int64_t *panel_start;
    struct probe_lists *work;
};

static struct panels panels_of_cell(const struct search *search, int64_t c)
{
    return panels_slice(&search->panels, search->panel_start[c], search->panel_start[c + 1] - search->panel_start[c]);
}

static void lay_out_cells(struct search *search, struct arena *arena)
{
    const struct cells *cells = search->cells;
    search->panel_start = ARENA_TAKE(arena, int64_t, cells->count + 1);
    if (arena->failed)
        return;
    for (int64_t c = 0; c < cells->count; c++)
        search->panel_start[c + 1] = search->panel_start[c] + panels_padded(cells_rows(cells, c).count);
    search->panels = panels_take(arena, search->panel_start[cells->count], cells->sketch->words);
    if (arena->failed)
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

static void take_scratch(struct search *search, struct arena *arena)
{
    search->work = ARENA_TAKE(arena, struct probe_lists, threads_count());
    for (int t = 0; t < threads_count() && !arena->failed; t++) {
        search->work[t].shortlists = shortlists_take(arena, search->scanner->space, search->cells, BATCH,
                                                     search->collector->lists->k, search->recall);
        search->work[t].doubtful = ARENA_TAKE(arena, int32_t, BATCH);
        search->work[t].cell = ARENA_TAKE(arena, int32_t, BATCH * search->probes);
        search->work[t].row = ARENA_TAKE(arena, int32_t, BATCH * search->probes);
        search->work[t].end = ARENA_TAKE(arena, int32_t, 2 * search->cells->count + 1);
    }
}

/* Every row goes to its nearest cell first, after which few pairs pass the filter. */
static void sort_probes(const struct search *search, const struct probe_lists *work, struct row_set places)
{
    const int64_t cells = search->cells->count, probes = search->probes;
    memset(work->end, 0, (size_t)(2 * cells + 1) * sizeof *work->end);
    for (int64_t r = 0; r < places.count; r++)
        for (int64_t p = 0; p < probes; p++)
            work->end[work->cell[row_set_at(places, r) * probes + p] + (p > 0) * cells + 1]++;
    for (int64_t bucket = 0; bucket < 2 * cells; bucket++)
        work->end[bucket + 1] += work->end[bucket];
    for (int64_t r = 0; r < places.count; r++) {
        const int64_t place = row_set_at(places, r);
        for (int64_t p = 0; p < probes; p++)
            work->row[work->end[work->cell[place * probes + p] + (p > 0) * cells]++] = (int32_t)place;
    }
}

/* Take some rows of a batch to their cells, to make shortlists or, `exactly`, to be scanned. */
static void probe_cells(const struct search *search, struct row_set batch, struct row_set places, bool exactly)
{
    struct probe_lists *work = &search->work[thread_number()];
    const int64_t cells = search->cells->count;
    sort_probes(search, work, places);
    for (int64_t bucket = 0, from = 0; bucket < 2 * cells; from = work->end[bucket++]) {
        const struct row_set queries = {.count = work->end[bucket] - from, .list = work->row + from};
        if (queries.count == 0)
            continue;
        struct panels panels = panels_of_cell(search, bucket % cells);
        for (int64_t v = from; exactly && v < work->end[bucket]; v++)
            work->row[v] = batch.list[work->row[v]];
        if (exactly)
            scanner_meet(search->scanner, &search->collector->scan, queries, cells_rows(search->cells, bucket % cells),
                         false);
        else
            shortlists_meet(&work->shortlists, batch, queries, bucket % cells, &panels);
    }
}

/* Returns how many rows had to be scanned. */
static int64_t search_batch(const struct search *search, struct row_set batch)
{
    struct probe_lists *work = &search->work[thread_number()];
    centre_index_find(&search->centre_index, batch, search->probes, work->cell);
    shortlists_clear(&work->shortlists, batch.count);
    probe_cells(search, batch, (struct row_set){.count = batch.count}, false);
    const int64_t doubtful = shortlists_settle(&work->shortlists, batch, search->collector->lists, work->doubtful);
    probe_cells(search, batch, (struct row_set){.count = doubtful, .list = work->doubtful}, true);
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

static bool search_cells(struct scanner *scanner, const struct cells *cells, struct probe_count plan, double recall,
                         struct neighbours *lists, struct error *error)
{
    const struct row_set range = {.first = lists->first, .count = lists->rows};
    struct collector collector = {.space = scanner->space, .lists = lists, .rows = range};
    struct search search = {scanner, cells, &collector, .probes = plan.probes, .recall = recall};
    struct arena arena = {.error = error, .failed = !collector_start(&collector, error)};
    int32_t *by_cell = ARENA_TAKE(&arena, int32_t, range.count);
    search.centre_index = centre_index_take(&arena, cells, &cells->centres, plan.reach);
    lay_out_cells(&search, &arena);
    take_scratch(&search, &arena);
    if (!arena.failed) {
        for (int64_t p = 0, count = 0; count < range.count; p++)
            if (cells->order[p] >= range.first && cells->order[p] < range.first + range.count)
                by_cell[count++] = cells->order[p];
        scanner_read_bars(scanner, &collector.scan, range);
        search_all(&search, (struct row_set){.count = range.count, .list = by_cell});
        complete_short_lists(scanner, &collector, by_cell);
    }
    collector_end(&collector);
    return arena_free(&arena);
}

/* An exact search meets each pair once, so half of the rows for each; a probe's pairs cost a little more. */
static bool is_worthwhile(struct probe_count plan, const struct cells *cells, double recall)
{
    if (5 * plan.probes > 2 * cells->count)
        return false;
    verbose("probing %" PRId64 " of %" PRId64 " cells, for a recall of %.3f on a sample", plan.probes, cells->count,
            plan.recall);
    if (plan.recall < recall)
        notice("these rows are hard to search: about %.0f%% of the true neighbours were found; "
               "without --approximate all would be",
               100 * plan.recall);
    return true;
}

bool neighbours_approximate(const struct space *space, struct row_set rows, int64_t k, const struct approximation *how,
                            struct neighbours *out, struct error *error)
{
    *out = (struct neighbours){0};
    const bool has_cells = !space_is_sparse(space) && space->rows >= FEWEST_ROWS && how->recall < 1;
    struct cells cells = {0};
    struct probe_count plan = {0};
    struct scanner *scanner = scanner_open(space, error);
    bool ok =
        scanner && (!has_cells || (cells_make(&cells, space->kernels, &scanner->sketch, how->seed, error) &&
                                   probe_count_measure(scanner, &cells, k, how->recall, how->seed, &plan, error)));
    if (ok && has_cells && is_worthwhile(plan, &cells, how->recall)) {
        ok = neighbours_create(out, rows.first, rows.count, k, error) &&
             search_cells(scanner, &cells, plan, how->recall, out, error);
    } else if (ok) {
        if (how->recall < 1)
            verbose("searching exactly, which is as quick here");
        struct collector collector = {.space = space, .lists = out, .rows = rows};
        ok = neighbours_create(out, rows.first, rows.count, k, error) &&
             collector_run(&collector, scanner, (struct row_set){.count = space->rows}, error);
    }
    if (!ok)
        neighbours_free(out);
    cells_free(&cells);
    scanner_free(scanner);
    return ok;
}
