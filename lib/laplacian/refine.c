/*
 * A small residual does not make a small error: a cluster that hangs by weak edges can take any value and hardly show.
 * So the last lane solves for t, the mean length of a random walk before it drains, whose source is the diagonal.
 * If no equation of t is out by half, then the solver has seen every such cluster and, since the inverse of a Laplacian
 * has no negative entry, no error in any lane exceeds 2 max(t) max(residual / diagonal). Where rounding keeps that
 * bound above the tolerance, a correction that changes nothing is accepted instead, unless the corrector's own rounding
 * of the residual could hide an error as large.
 */
#include "laplacian/refine.h"

#include "base/report.h"

#include <float.h>

enum { WALK_LANE = LANES - 1, MOST_STALLS = 5 };

/* The most and the least that one pass of single precision is asked to shrink the error. */
static const double MOST_REDUCTION = 1e-5, LEAST_REDUCTION = 0.3;

/* The largest magnitudes at the free nodes. */
struct magnitudes {
    struct wide_lanes x, residual;
    bool is_finite;
};

struct panel {
    const struct laplacian *a;
    int columns;
    double *column[PANEL_COLUMNS]; /* the caller's, `stride` apart */
    int64_t stride;
    struct wide_lanes *x, *residual; /* the residual is divided by the diagonal */
    struct magnitudes *partial;
    bool is_blank; /* x is still 0 at every free node */
};

INLINED void find_residual(const struct panel *p, int64_t i)
{
    const struct graph *w = p->a->w;
    const struct wide_lanes *x = p->x;
    double inverse = 1 / laplacian_diagonal(p->a, i), leak = p->a->leak ? p->a->leak[i] * inverse : 0;
    double_register sum[WIDE_PARTS];
    FOR_PARTS (k, WIDE_PARTS)
        sum[k] = -leak * x[i].part[k];
    for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
        if (p->is_blank && !laplacian_holds(p->a, w->neighbour[e]))
            continue;
        const struct wide_lanes *soon = &x[w->neighbour[min64(e + 2 * AHEAD, w->start[w->nodes] - 1)]];
        __builtin_prefetch(&soon->at[0]);
        __builtin_prefetch(&soon->at[LANES / 2]);
        FOR_PARTS (k, WIDE_PARTS)
            sum[k] += w->weight[e] * inverse * (x[w->neighbour[e]].part[k] - x[i].part[k]);
    }
    FOR_PARTS (k, WIDE_PARTS)
        p->residual[i].part[k] = sum[k];
    for (int c = 0; c < p->columns; c++)
        p->residual[i].at[c] += p->column[c][i * p->stride] * inverse;
    p->residual[i].at[WALK_LANE] += 1;
}

VECTORISED static void measure_piece(const struct panel *p, struct span nodes, struct magnitudes *sizes)
{
    for (int64_t i = nodes.first; i < nodes.end; i++)
        if (!laplacian_holds(p->a, i))
            find_residual(p, i);

    struct wide_lanes largest_x = {0}, largest_residual = {0}, poison = {0};
    for (int64_t i = nodes.first; i < nodes.end; i++) {
        if (laplacian_holds(p->a, i))
            continue;
        const struct wide_lanes *residual = &p->residual[i];
        FOR_LANES (l)
            poison.at[l] += 0 * residual->at[l];
        keep_larger(&largest_x, &p->x[i]);
        keep_larger(&largest_residual, residual);
    }
    *sizes = (struct magnitudes){largest_x, largest_residual, true};
    for (int l = 0; l < LANES; l++)
        sizes->is_finite &= !isnan(poison.at[l]);
}

static struct magnitudes measure(const struct panel *p)
{
    int64_t n = p->a->w->nodes;
    FOR_PIECES (piece, n)
        measure_piece(p, piece_span(piece, n), &p->partial[piece]);
    struct magnitudes sizes = {.is_finite = true};
    for (int64_t piece = 0; piece < pieces_of(n); piece++) {
        keep_larger(&sizes.x, &p->partial[piece].x);
        keep_larger(&sizes.residual, &p->partial[piece].residual);
        sizes.is_finite &= p->partial[piece].is_finite;
    }
    return sizes;
}

/* The largest of `amounts` as a share of its column of x. */
static double largest_share(const struct panel *p, const struct wide_lanes *amounts, const struct magnitudes *sizes)
{
    double largest = 0;
    for (int c = 0; c < p->columns; c++)
        if (amounts->at[c] > DBL_MIN)
            largest = fmax(largest, amounts->at[c] / sizes->x.at[c]);
    return largest;
}

static bool converge(struct panel *p, struct corrector corrector, double tolerance, struct error *error)
{
    p->is_blank = true;
    struct magnitudes sizes = measure(p);
    p->is_blank = false;
    if (corrector.is_trusted && sizes.is_finite) {
        struct wide_lanes change;
        sizes.residual.at[WALK_LANE] = 0;
        verbose("%d column%s: %d iterations, unchecked", p->columns, plural(p->columns),
                multigrid_correct(corrector.multigrid, p->residual, &sizes.residual, tolerance, p->x, &change));
        return true;
    }
    double expected_error = 1, least_changed = INFINITY;
    int iterations = 0, setbacks = 0;
    for (int pass = 1; setbacks <= MOST_STALLS && sizes.is_finite; pass++) {
        double reduction = fmin(fmax(tolerance / expected_error, MOST_REDUCTION), LEAST_REDUCTION);
        struct wide_lanes change;
        if (corrector.multigrid)
            iterations +=
                multigrid_correct(corrector.multigrid, p->residual, &sizes.residual, reduction, p->x, &change);
        else if (!cholesky_correct(corrector.factor, p->residual, &sizes.residual, p->x, &change, error))
            return false;

        sizes = measure(p);
        double changed = largest_share(p, &change, &sizes), residual = largest_share(p, &sizes.residual, &sizes);
        double bound = 2 * sizes.x.at[WALK_LANE] * residual;
        bool has_walks = sizes.is_finite && sizes.residual.at[WALK_LANE] <= 0.5;
        double unseen = bound * (corrector.multigrid ? FLT_EPSILON : DBL_EPSILON);
        double estimate = fmin(bound, fmax(fmax(changed, residual), unseen));
        if (has_walks && estimate <= tolerance) {
            verbose("%d column%s: %d pass%s, %d iterations, residual %.1e, error under %.1e", p->columns,
                    plural(p->columns), pass, pass == 1 ? "" : "es", iterations, residual, estimate);
            return true;
        }
        setbacks += !has_walks || !(changed < least_changed / 2);
        least_changed = fmin(least_changed, changed);
        expected_error = has_walks ? changed * reduction / 2 : 1;
        if (has_walks)
            sizes.residual.at[WALK_LANE] = 0;
    }
    return FAIL(error, "the solution does not settle within %g", tolerance);
}

static void load_held(const struct panel *p)
{
    for (int64_t i = 0; p->a->held && i < p->a->w->nodes; i++)
        for (int c = 0; p->a->held[i] && c < p->columns; c++)
            p->x[i].at[c] = p->column[c][i * p->stride];
}

static void store(const struct panel *p)
{
    int64_t n = p->a->w->nodes;
    FOR_PIECES (piece, n)
        for (struct span s = piece_span(piece, n); s.first < s.end; s.first++)
            for (int c = 0; c < p->columns; c++)
                p->column[c][s.first * p->stride] = p->x[s.first].at[c];
}

bool refine(const struct laplacian *a, struct corrector corrector, double tolerance, struct unknowns x,
            struct span columns, struct error *error)
{
    int64_t n = a->w->nodes;
    struct arena arena = {.error = error};
    struct panel p = {.a = a, .stride = x.width};
    for (int64_t c = columns.first; c < columns.end; c++)
        p.column[p.columns++] = x.values + c / x.width * n * x.width + c % x.width;
    p.x = ARENA_TAKE_ALIGNED(&arena, struct wide_lanes, n);
    p.residual = ARENA_TAKE_ALIGNED(&arena, struct wide_lanes, n);
    p.partial = ARENA_TAKE_ALIGNED(&arena, struct magnitudes, pieces_of(n));
    if (arena.failed)
        return arena_free(&arena);

    load_held(&p);
    bool ok = converge(&p, corrector, tolerance, error);
    if (ok)
        store(&p);
    arena_free(&arena);
    return ok;
}
