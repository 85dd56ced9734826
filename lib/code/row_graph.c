#include "code/row_graph.h"

#include "base/numbers.h"
#include "base/report.h"
#include "base/threads.h"
#include "code/cosine_table.h"
#include "code/distinct.h"
#include "knn/neighbours.h"

#include <math.h>
#include <string.h>

enum { BLOCK_COEFFICIENTS = 1 << 17, MOST_TABLED_ROWS = 5000, MOST_TABLED_ATOMS = 2048 };

#define NEGLIGIBLE 1e-9

struct coding_job {
    struct row_graph_options how;
    struct distinct distinct;
    struct space space;
    double *table;             /* NULL, or the lasso's cosines */
    double *projections;       /* NULL, or every row's coefficients, found at once */
    struct row_coder **coders; /* otherwise, one for each thread */
    struct scanner *scanner;   /* finds the atoms, unless the table does or they are all the other rows */
    uint64_t *hits;            /* each thread's scratch for searching the table */
    int64_t block;             /* rows coded between two searches for neighbours */
    int32_t *atoms;
    double *x;
    struct edge_list *edges;
    int64_t projected, weightless;
    struct progress progress;
};

static double *tabulate(const struct space *space, struct arena *arena)
{
    double *table = ARENA_TAKE(arena, double, size_product(space->rows, space->rows));
    arena->failed = arena->failed || !cosine_table_fill(space, table, arena->error);
    return arena->failed ? NULL : table;
}

/* The route depends on the whole input alone, so that every shard takes the same one. */
static bool prepare(struct coding_job *job, struct arena *arena)
{
    const struct row_coding *coding = &job->how.coding;
    const struct space *space = &job->space;
    int64_t n = space->rows;
    int threads = threads_count();
    bool uses_all = coding->atoms == n - 1;
    job->block = min64(n, max64(BLOCK_COEFFICIENTS / coding->atoms, (uses_all ? 8 : 64) * (int64_t)threads));
    job->atoms = ARENA_TAKE(arena, int32_t, job->block * coding->atoms);
    job->x = ARENA_TAKE(arena, double, job->block * coding->atoms);

    if (coding->model == ROW_EXACT && uses_all && n <= space->columns) {
        double *table = tabulate(space, arena);
        job->projections = table && cosine_table_project(table, n) ? table : NULL;
    } else if (row_model_is_lasso(coding->model) && n <= MOST_TABLED_ROWS && coding->atoms <= MOST_TABLED_ATOMS) {
        job->table = tabulate(space, arena);
        job->hits = ARENA_TAKE(arena, uint64_t, threads * n);
    }
    if (arena->failed || job->projections)
        return !arena->failed;

    if (!memory_check(threads * row_coder_bytes(space, coding), "coding", "use a smaller -k", arena->error))
        return false;
    job->coders = ARENA_TAKE(arena, struct row_coder *, threads);
    for (int t = 0; !arena->failed && t < threads; t++)
        job->coders[t] = row_coder_new(arena, space, job->table, coding);
    return !arena->failed && (uses_all || job->table || (job->scanner = scanner_open(space, arena->error)));
}

static bool scan_for_atoms(struct coding_job *job, int64_t first, int64_t count, struct error *error)
{
    int64_t k = job->how.coding.atoms;
    struct neighbours nearest = {0};
    if (!neighbours_of_range(&job->space, job->scanner, first, count, k, &nearest, error))
        return false;
    memcpy(job->atoms, nearest.index, (size_t)(count * k) * sizeof *job->atoms);
    neighbours_free(&nearest);
    return true;
}

static bool code_one(const struct coding_job *job, int64_t row, int32_t *atoms, double *x, bool *projected,
                     struct error *error)
{
    int64_t n = job->space.rows;
    int64_t k = job->how.coding.atoms;
    if (k == n - 1)
        for (int32_t a = 0; a < k; a++)
            atoms[a] = a + (a >= row);
    else if (job->table)
        cosine_table_nearest(job->table, n, row, k, job->hits + thread_number() * n, atoms);

    if (!job->projections)
        return row_code(job->coders[thread_number()], row, atoms, x, projected, error);
    for (int64_t a = 0; a < k; a++)
        x[a] = job->projections[row * n + atoms[a]];
    *projected = true;
    return true;
}

static bool code_block(struct coding_job *job, int64_t first, int64_t count, struct error *error)
{
    int64_t k = job->how.coding.atoms;
    int64_t failed = count;
    int64_t projections = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : projections)
    for (int64_t r = 0; r < count; r++) {
        struct error cause;
        bool projected = false;
        if (!code_one(job, first + r, job->atoms + r * k, job->x + r * k, &projected, &cause)) {
#pragma omp critical(first_failure)
            if (r < failed) {
                failed = r;
                error_set(error, "row %" PRId64 ": %s", job->distinct.source[first + r] + 1, cause.text);
            }
        }
        projections += projected;
        progress_add(&job->progress, 1);
    }
    job->projected += projections;
    return failed == count;
}

/* Equation 7 of Cheng, Liu and Yang, or the coefficients' sizes. */
static bool add_edges(struct coding_job *job, int64_t row, const int32_t *atoms, double *x, struct error *error)
{
    const int64_t *source = job->distinct.source;
    double total = 0;
    for (int64_t a = 0; a < job->how.coding.atoms; a++) {
        double size = job->how.as_shares ? x[a] : fabs(x[a]);
        total += x[a] = size > NEGLIGIBLE ? size : 0;
    }
    job->weightless += total == 0;
    for (int64_t a = 0; a < job->how.coding.atoms; a++)
        if (x[a] > 0 &&
            !edge_list_add(job->edges, source[row], source[atoms[a]], job->how.as_shares ? x[a] / total : x[a], error))
            return false;
    return true;
}

/* Distinct rows first .. last. */
static bool code_rows(struct coding_job *job, int64_t first, int64_t last, struct error *error)
{
    int64_t k = job->how.coding.atoms;
    struct error shortage; /* apart from `error`, since coders may go on taking from the arena */
    struct arena arena = {.error = &shortage};
    bool ok = prepare(job, &arena) || FAIL(error, "%s", shortage.text);
    progress_start(&job->progress, "coding", last - first);
    for (; ok && first < last; first += job->block) {
        int64_t count = min64(job->block, last - first);
        ok = (!job->scanner || scan_for_atoms(job, first, count, error)) && code_block(job, first, count, error);
        for (int64_t r = 0; ok && r < count; r++)
            ok = add_edges(job, first + r, job->atoms + r * k, job->x + r * k, error);
    }
    progress_end(&job->progress);
    scanner_free(job->scanner);
    arena_free(&arena);
    return ok;
}

static void tell(int64_t count, const char *what)
{
    if (count)
        notice("%" PRId64 " %s %s", count, count == 1 ? "row is" : "rows are", what);
}

static bool link_repeats(struct coding_job *job, int64_t first, int64_t last, struct error *error)
{
    int64_t zero = 0;
    int64_t repeated = 0;
    for (int64_t i = first; i < last; i++) {
        int64_t original = job->distinct.original[i];
        zero += original < 0;
        if (original < 0 || original == i)
            continue;
        repeated++;
        if (!edge_list_add(job->edges, i, original, 1, error))
            return false;
    }
    tell(zero, "zero, and left without edges");
    tell(repeated, "repeated, and joined only to the first occurrence");
    return true;
}

static int64_t distinct_before(const struct distinct *d, int64_t row)
{
    int64_t count = 0;
    while (count < d->rows.rows && d->source[count] < row)
        count++;
    return count;
}

/* A space refuses rows that cannot be squared; asked before any are set aside, it names the right one. */
static bool check_range(const struct matrix *vectors, struct error *error)
{
    struct space space = {0};
    bool ok = vectors->type != ELEMENT_F64 || space_open(&space, vectors, METRIC_COSINE, error);
    space_free(&space);
    return ok;
}

bool row_graph_edges(const struct matrix *vectors, const struct row_graph_options *how, int64_t first, int64_t count,
                     struct edge_list *edges, struct error *error)
{
    if (vectors->rows < 2)
        return FAIL(error, "coding a row by the others needs at least 2 rows; there is %" PRId64, vectors->rows);
    bool by_direction = how->coding.model != ROW_CONVEX;
    struct coding_job job = {.how = *how, .edges = edges};
    job.how.coding.is_rounded = vectors->type == ELEMENT_F32 || vectors->type == ELEMENT_F16;
    bool ok = check_range(vectors, error) && distinct_rows(vectors, by_direction, &job.distinct, error) &&
              link_repeats(&job, first, first + count, error);
    if (ok && job.distinct.rows.rows > 1) {
        job.how.coding.atoms = min64(how->coding.atoms, job.distinct.rows.rows - 1);
        verbose("%" PRId64 " atoms for each row", job.how.coding.atoms);
        ok = space_open(&job.space, &job.distinct.rows, by_direction ? METRIC_COSINE : METRIC_EUCLIDEAN, error) &&
             code_rows(&job, distinct_before(&job.distinct, first), distinct_before(&job.distinct, first + count),
                       error);
    }
    if (ok) {
        tell(job.projected, "outside the span of the neighbours, and projected onto it");
        tell(job.weightless, "without a positive coefficient, and joined only where another row's code says so");
    }
    space_free(&job.space);
    distinct_free(&job.distinct);
    return ok;
}
