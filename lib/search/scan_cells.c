#include "search/scan_cells.h"

#include "base/report.h"
#include "base/threads.h"
#include "search/cells.h"

#include <math.h>

enum { FEWEST_ROWS = 8192, MOST_DIMENSIONS = 6, MOST_QUERIES = 8 * LARGEST_CELL };

/* A cell's rows are within `radius` of its pivot, and all that they still want is within `reach` of it. */
struct ball {
    int64_t pivot;
    double radius, reach;
};

struct sweep {
    struct scanner *scanner;
    const struct scan *scan;
    struct cells cells;
    struct ball *ball;
    int32_t *queries; /* scratch for each thread */
};

/* Rounded up past the error of a sum, and of the root of a cosine's. */
static double distance_of(const struct scanner *scanner, double similarity)
{
    const double distance = sqrt(fmax(sketch_cost(scanner->space, &scanner->sketch, similarity), 0));
    return distance * (1 + 1e-9) + (scanner->space->metric == METRIC_COSINE ? 1e-5 : 1e-150);
}

/* Fill in each row's similarity to row `from`, and return the farthest row. */
static int64_t measure_from(const struct space *space, int64_t from, struct row_set rows, double *similarity)
{
    int64_t farthest = 0;
    for (int64_t r = 0; r < rows.count; r++) {
        similarity[r] = space_similarity(space, from, row_set_at(rows, r));
        farthest = similarity[r] < similarity[farthest] ? r : farthest;
    }
    return row_set_at(rows, farthest);
}

/* The pivot is the row most nearly halfway between two that are far apart. */
static struct ball enclose(const struct sweep *sweep, struct row_set rows)
{
    const struct space *space = sweep->scanner->space;
    double one[LARGEST_CELL], other[LARGEST_CELL], best = -INFINITY;
    const int64_t end = measure_from(space, row_set_at(rows, 0), rows, one);
    measure_from(space, measure_from(space, end, rows, one), rows, other);
    struct ball ball = {0};
    for (int64_t r = 0; r < rows.count; r++)
        if (fmin(one[r], other[r]) > best) {
            best = fmin(one[r], other[r]);
            ball.pivot = row_set_at(rows, r);
        }
    measure_from(space, ball.pivot, rows, one);
    for (int64_t r = 0; r < rows.count; r++) {
        const double distance = distance_of(sweep->scanner, one[r]);
        ball.radius = fmax(ball.radius, distance);
        ball.reach = fmax(ball.reach, distance + distance_of(sweep->scanner, sweep->scan->bar[row_set_at(rows, r)]));
    }
    return ball;
}

static void meet_cell(const struct sweep *sweep, struct row_set queries, int64_t cell, bool both_ways)
{
    scanner_meet(sweep->scanner, sweep->scan, queries, cells_rows(&sweep->cells, cell), both_ways);
}

static bool may_meet(const struct sweep *sweep, struct ball a, struct ball b)
{
    const struct scanner *scanner = sweep->scanner;
    const double apart2 =
        sketch_cost(scanner->space, &scanner->sketch, space_similarity(scanner->space, a.pivot, b.pivot));
    const double span = a.reach - a.radius > b.reach - b.radius ? a.reach + b.radius : b.reach + a.radius;
    return apart2 <= span * span;
}

static void meet_earlier_cells(const struct sweep *sweep, int64_t cell)
{
    int32_t *list = sweep->queries + (int64_t)thread_number() * MOST_QUERIES;
    struct row_set queries = {.list = list};
    for (int64_t earlier = 0; earlier < cell; earlier++) {
        if (!may_meet(sweep, sweep->ball[earlier], sweep->ball[cell]))
            continue;
        const struct row_set rows = cells_rows(&sweep->cells, earlier);
        if (queries.count + rows.count > MOST_QUERIES) {
            meet_cell(sweep, queries, cell, true);
            queries.count = 0;
        }
        memcpy(list + queries.count, rows.list, (size_t)rows.count * sizeof *list);
        queries.count += rows.count;
    }
    meet_cell(sweep, queries, cell, true);
}

static void sweep_cells(const struct sweep *sweep)
{
    const int64_t count = sweep->cells.count;
    struct progress progress;
    progress_start(&progress, "comparing rows", 2 * count);
#pragma omp parallel
    {
#pragma omp for schedule(dynamic)
        for (int64_t c = 0; c < count; c++) {
            meet_cell(sweep, cells_rows(&sweep->cells, c), c, false);
            sweep->ball[c] = enclose(sweep, cells_rows(&sweep->cells, c));
            progress_add(&progress, 1);
        }
#pragma omp for schedule(dynamic)
        for (int64_t c = count - 1; c > 0; c--) {
            meet_earlier_cells(sweep, c);
            progress_add(&progress, 1);
        }
    }
    progress_end(&progress);
}

bool scan_cells(struct scanner *scanner, const struct scan *scan)
{
    const struct space *space = scanner->space;
    if (scan->price || space->metric == METRIC_DOT || space->rows < FEWEST_ROWS ||
        scanner->sketch.dimension > MOST_DIMENSIONS)
        return false;
    struct error ignored;
    struct sweep sweep = {.scanner = scanner, .scan = scan};
    struct arena arena = {.error = &ignored};
    arena.failed = !cells_make(&sweep.cells, space->kernels, &scanner->sketch, 1, &ignored);
    sweep.ball = ARENA_TAKE(&arena, struct ball, sweep.cells.count);
    sweep.queries = ARENA_TAKE(&arena, int32_t, (int64_t)threads_count() * MOST_QUERIES);
    if (!arena.failed) {
        verbose("the dimension is about %.1f, so only nearby cells meet", scanner->sketch.dimension);
        sweep_cells(&sweep);
    }
    cells_free(&sweep.cells);
    return arena_free(&arena);
}
