/* Which blocks of rows meet, and on which thread. The answers never depend on either. */
#include "search/scan.h"

#include "base/report.h"
#include "base/threads.h"
#include "search/scan_cells.h"

enum { PIECES_A_THREAD = 8, FEWEST_QUERIES = 128 };

/* How many queries to send past a block at a time: enough to repay loading it, few enough to share out. */
static int64_t queries_at_a_time(int64_t queries, int64_t blocks)
{
    const int64_t pieces = ceil_div((int64_t)PIECES_A_THREAD * threads_count(), max64(blocks, 1));
    return panels_padded(max64(ceil_div(queries, pieces), FEWEST_QUERIES));
}

void scan_between(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base)
{
    if (queries.count == scanner->space->rows && base.count == queries.count) {
        scan_all(scanner, scan);
        return;
    }
    const int64_t size = scanner->block_rows, blocks = ceil_div(base.count, size);
    const int64_t step = queries_at_a_time(queries.count, blocks), pieces = ceil_div(queries.count, step);
    struct progress progress;
    progress_start(&progress, "comparing rows", blocks * pieces);
    scanner_read_bars(scanner, scan, queries);
#pragma omp parallel for schedule(dynamic) if (blocks * pieces > 1)
    for (int64_t task = 0; task < blocks * pieces; task++) {
        scanner_meet(scanner, scan, row_set_slice(queries, task % pieces * step, step),
                     row_set_slice(base, task / pieces * size, size), false);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
}

void scan_all(struct scanner *scanner, const struct scan *scan)
{
    const struct row_set all = {.count = scanner->space->rows};
    const int64_t shared = ceil_div(all.count, (int64_t)2 * threads_count());
    const int64_t size = min64(scanner->block_rows, panels_padded(max64(shared, 4 * FEWEST_QUERIES)));
    const int64_t blocks = ceil_div(all.count, size);
    const int64_t step = queries_at_a_time(all.count, blocks), pieces = ceil_div(all.count, step);
    scanner_read_bars(scanner, scan, all);
    if (scan_cells(scanner, scan))
        return;
    struct progress progress;
    progress_start(&progress, "comparing rows", blocks * (blocks - 1) / 2 * size);
#pragma omp parallel if (blocks > 1)
    {
        /* Each block with itself first: that raises every bar before rows are met a few at a time. */
#pragma omp for schedule(dynamic)
        for (int64_t b = 0; b < blocks; b++)
            scanner_meet(scanner, scan, row_set_slice(all, b * size, size), row_set_slice(all, b * size, size), false);
#pragma omp for schedule(dynamic)
        for (int64_t task = blocks * pieces - 1; task >= pieces; task--) {
            const struct row_set earlier = {.count = task / pieces * size};
            const struct row_set queries = row_set_slice(earlier, task % pieces * step, step);
            scanner_meet(scanner, scan, queries, row_set_slice(all, earlier.count, size), true);
            progress_add(&progress, queries.count);
        }
    }
    progress_end(&progress);
}
