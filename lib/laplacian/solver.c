#include "laplacian/solver.h"

#include "base/report.h"
#include "base/threads.h"
#include "laplacian/refine.h"

const char *const solver_names[] = {"auto", "cholmod", "cg", NULL};

/* Rough costs in nanoseconds; only their ratios matter. An end is an entry of the Laplacian. */
static const double ANALYSIS_AN_END = 150, FACTOR_AN_END = 25, FACTOR_AN_ENTRY = 15, FACTOR_A_FLOP = 0.03,
                    DIRECT_PANEL_AN_ENTRY = 8, CG_PANEL_AN_END = 90;

/* About a minute. */
static const double MOST_FLOPS = 2e12;

/* Up to here the analysis takes a few milliseconds. */
enum { FEW_ENDS = 20000 };

struct workload {
    double ends, systems, panels;
};

static double cg_time(struct workload work)
{
    return work.systems * work.ends * work.panels * CG_PANEL_AN_END;
}

static double direct_time(struct workload work, struct cholesky_cost cost)
{
    return work.systems * (work.ends * FACTOR_AN_END + cost.flops * FACTOR_A_FLOP +
                           cost.entries * (FACTOR_AN_ENTRY + work.panels * DIRECT_PANEL_AN_ENTRY));
}

/* Learning the cost of a factor takes as long as one iterative solve, so ask only if there are many to come. */
static bool is_worth_analysing(struct workload work)
{
    return work.ends <= FEW_ENDS || 8 * ANALYSIS_AN_END * work.ends <= cg_time(work);
}

bool solver_open(struct solver *solver, const struct hierarchy *h, const struct solver_options *options,
                 int64_t systems, int64_t columns, struct error *error)
{
    const struct graph *w = h->w;
    struct workload work = {(double)(w->start[w->nodes] + w->nodes), (double)systems,
                            (double)ceil_div(columns, PANEL_COLUMNS)};
    *solver = (struct solver){.h = h, .options = *options};
    if (options->method == SOLVER_CHOLMOD || (options->method == SOLVER_AUTO && is_worth_analysing(work))) {
        solver->pattern = cholesky_analyse(w, error);
        if (!solver->pattern)
            return false;
        struct cholesky_cost cost = cholesky_cost(solver->pattern);
        verbose("a Cholesky factor has %.0f entries and takes %.2g flops", cost.entries, cost.flops);
        solver->direct_advantage = cg_time(work) / direct_time(work, cost);
        solver->is_direct =
            options->method == SOLVER_CHOLMOD || (solver_can_afford(solver->pattern) && solver->direct_advantage >= 1);
    }
    verbose("solver: %s", solver_names[solver->is_direct ? SOLVER_CHOLMOD : SOLVER_CG]);
    return true;
}

void solver_close(struct solver *solver)
{
    cholesky_pattern_free(solver->pattern);
    *solver = (struct solver){0};
}

double solver_bytes(const struct solver *solver, const struct graph *w)
{
    return 1000 * (double)w->nodes + 50 * (double)graph_edges(w) +
           (solver->is_direct ? cholesky_cost(solver->pattern).bytes : 0);
}

bool solver_can_afford(const struct cholesky_pattern *pattern)
{
    struct cholesky_cost cost = cholesky_cost(pattern);
    return cost.flops <= MOST_FLOPS && 2 * cost.bytes <= (double)memory_limit();
}

/* Solve the columns that are `left`, a panel at a time, and shorten `left` as they succeed. */
static bool solve_panels(const struct laplacian *a, struct corrector corrector, double tolerance, struct unknowns x,
                         struct span *left, struct error *error)
{
    while (left->first < left->end) {
        struct span panel = {left->first, min64(left->first + PANEL_COLUMNS, left->end)};
        if (!refine(a, corrector, tolerance, x, panel, error))
            return false;
        left->first = panel.end;
    }
    return true;
}

static bool solve_iteratively(const struct solver *solver, const struct laplacian *a, struct unknowns x,
                              struct span *left, struct error *error)
{
    struct corrector corrector = {.multigrid = multigrid_create(solver->h, a, error),
                                  .is_trusted = solver->options.is_rough};
    bool ok = corrector.multigrid && solve_panels(a, corrector, solver->options.tolerance, x, left, error);
    multigrid_free(corrector.multigrid);
    return ok;
}

/* A graph too small for threads to share gives each a run of panels. Nothing takes over if a rough solve fails. */
static bool solve_roughly(const struct solver *solver, const struct laplacian *a, struct unknowns x,
                          struct error *error)
{
    const int64_t columns = x.blocks * x.width, panels = ceil_div(columns, PANEL_COLUMNS);
    const int64_t runs = solver->h->levels[0].is_shared ? 1 : min64(panels, threads_count());
    if (runs == 1)
        return solve_iteratively(solver, a, x, &(struct span){0, columns}, error);
    bool ok = true;
#pragma omp parallel for
    for (int64_t run = 0; run < runs; run++) {
        struct span own = {run * panels / runs * PANEL_COLUMNS,
                           min64(columns, (run + 1) * panels / runs * PANEL_COLUMNS)};
        struct error failure;
        if (!solve_iteratively(solver, a, x, &own, &failure)) {
#pragma omp critical
            {
                ok = false;
                *error = failure;
            }
        }
    }
    return ok;
}

static bool solve_directly(const struct solver *solver, const struct laplacian *a, struct unknowns x, struct span *left,
                           struct error *error)
{
    struct cholesky_pattern *own = solver->pattern ? NULL : cholesky_analyse(a->w, error);
    const struct cholesky_pattern *pattern = own ? own : solver->pattern;
    struct corrector corrector = {0};
    if (pattern && (solver->is_direct || solver_can_afford(pattern)))
        corrector.factor = cholesky_factor(pattern, a, error);
    bool ok = corrector.factor && solve_panels(a, corrector, solver->options.tolerance, x, left, error);
    cholesky_free(corrector.factor);
    cholesky_pattern_free(own);
    return ok;
}

bool solver_solve(const struct solver *solver, const struct laplacian *a, struct unknowns x, struct error *error)
{
    struct span left = {0, x.blocks * x.width};
    if (solver->is_direct)
        return solve_directly(solver, a, x, &left, error);
    if (solver->options.is_rough)
        return solve_roughly(solver, a, x, error);
    if (solve_iteratively(solver, a, x, &left, error))
        return true;
    if (solver->options.method == SOLVER_CG)
        return false;
    verbose("%s; trying CHOLMOD", error->text);
    return solve_directly(solver, a, x, &left, error);
}
