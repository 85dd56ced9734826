#include "knn/probe_count.h"

#include "base/random.h"
#include "base/threads.h"
#include "knn/collector.h"

#include <math.h>

enum { MOST_SAMPLE = 512, LEAST_SAMPLE = 128, MOST_PROBES = 256, MOST_REACH = 2048, MOST_JUDGED = 32 };

/* For a true neighbour: how many centres are nearer than its cell's, seen from the row and from the row's centre. */
struct cell_rank {
    int32_t from_row, from_centre;
};

struct recall_sample {
    const struct cells *cells;
    struct row_set rows;
    struct neighbours truth;
    int64_t judged; /* neighbours of each row, evenly spaced */
    struct cell_rank *rank;
};

static bool find_truth(struct scanner *scanner, struct recall_sample *test, int64_t k, struct error *error)
{
    struct collector collector = {.space = scanner->space, .lists = &test->truth, .rows = test->rows};
    if (!neighbours_create(&test->truth, 0, test->rows.count, k, error) ||
        !collector_run(&collector, scanner, (struct row_set){.count = scanner->space->rows}, error))
        return false;
    neighbours_sort(&test->truth);
    return true;
}

/* Every centre passes the filter, so hit[c] is centre c's. */
static int32_t count_nearer(const uint64_t *hit, int64_t count, int64_t cell)
{
    int32_t nearer = 0;
    for (int64_t c = 0; c < count; c++)
        nearer += hit[c] < hit[cell];
    return nearer;
}

static void rank_cells(const struct recall_sample *test, int64_t from, bool from_centre, const struct panels *centres,
                       struct hits hits)
{
    const struct cells *cells = test->cells;
    struct row_set rows = row_set_slice(test->rows, from, TILE_ROWS);
    int32_t own_cell[TILE_ROWS];
    for (int64_t r = 0; r < rows.count; r++)
        own_cell[r] = cells->cell_of[row_set_at(rows, r)];
    rows.list = from_centre ? own_cell : rows.list;

    struct tile tile;
    tile_fill(&tile, from_centre ? &cells->centres : cells->sketch, rows, 0);
    tile_filter(cells->kernels, cells->sketch, &tile, centres, &hits);
    const int64_t k = test->truth.k;
    for (int64_t r = 0; r < rows.count; r++)
        for (int64_t n = 0; n < test->judged; n++) {
            const int32_t j = test->truth.index[(from + r) * k + (n + 1) * k / test->judged - 1];
            struct cell_rank *rank = &test->rank[(from + r) * test->judged + n];
            *(from_centre ? &rank->from_centre : &rank->from_row) =
                count_nearer(hits.hit[r], cells->count, cells->cell_of[j]);
        }
}

static bool rank_true_neighbours(const struct recall_sample *test, struct error *error)
{
    const struct cells *cells = test->cells;
    struct arena arena = {.error = error};
    struct panels centres = panels_take(&arena, cells->count, cells->centres.words);
    struct hits *hits = hits_take_for_threads(&arena, cells->count);
    if (!arena.failed) {
        panels_fill(&centres, cells->kernels, &cells->centres, (struct row_set){.count = cells->count});
#pragma omp parallel for schedule(dynamic)
        for (int64_t from = 0; from < test->rows.count; from += TILE_ROWS) {
            rank_cells(test, from, false, &centres, hits[thread_number()]);
            rank_cells(test, from, true, &centres, hits[thread_number()]);
        }
    }
    return arena_free(&arena);
}

/* The least count, up to `most`, whose ranks hold `enough` of the neighbours. */
static int64_t ranks_holding(const int64_t *at_rank, int64_t most, double enough, int64_t *held)
{
    int64_t count = 0;
    for (*held = 0; count < most && (double)*held < enough; count++)
        *held += at_rank[count];
    return count;
}

/* Reach is cheap beside probes, so it may lose only a small part of what may be lost. */
static struct probe_count fewest_probes(const struct cell_rank *rank, int64_t count, double recall)
{
    int64_t at_reach[MOST_REACH + 1] = {0}, at_probes[MOST_PROBES + 1] = {0}, held;
    for (int64_t n = 0; n < count; n++)
        at_reach[min64(rank[n].from_centre, MOST_REACH)]++;
    const int64_t reach =
        panels_padded(ranks_holding(at_reach, MOST_REACH, (1 - (1 - recall) / 5) * (double)count, &held));
    for (int64_t n = 0; n < count; n++)
        at_probes[min64(rank[n].from_row, MOST_PROBES)] += rank[n].from_centre < reach;
    const int64_t probes = ranks_holding(at_probes, MOST_PROBES, recall * (double)count, &held);
    return (struct probe_count){probes, max64(reach, probes), (double)held / (double)count};
}

/* The fewer neighbours may be missed, the more rows it takes to see enough misses. */
static int64_t sample_size(double recall)
{
    enum { ROWS_OF_MISSES = 25 };
    return (int64_t)fmax(fmin(ROWS_OF_MISSES / (1 - recall), MOST_SAMPLE), LEAST_SAMPLE);
}

bool probe_count_measure(struct scanner *scanner, const struct cells *cells, int64_t k, double recall, int64_t seed,
                         struct probe_count *plan, struct error *error)
{
    const int64_t count = min64(sample_size(recall), scanner->space->rows), spacing = scanner->space->rows / count;
    int32_t sample[MOST_SAMPLE];
    struct random random = random_substream(seed, 0);
    for (int64_t s = 0; s < count; s++)
        sample[s] = (int32_t)(s * scanner->space->rows / count + random_below(&random, spacing));

    struct recall_sample test = {cells, {.count = count, .list = sample}, .judged = min64(k, MOST_JUDGED)};
    const bool ok = ALLOCATE(test.rank, count * test.judged, error) && find_truth(scanner, &test, k, error) &&
                    rank_true_neighbours(&test, error);
    if (ok)
        *plan = fewest_probes(test.rank, count * test.judged, recall);
    neighbours_free(&test.truth);
    free(test.rank);
    return ok;
}
