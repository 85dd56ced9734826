#include "laplacian/multigrid.h"

#include <float.h>

enum { MOST_ITERATIONS = 100 };

/* The damping of a Jacobi sweep. Any value under 1 converges, on a bipartite graph too. */
static const float DAMPING = 0.9f;

/*
 * What a Laplacian adds to a node of the hierarchy; all 0 for a held one. On a coarser level the edges to held nodes
 * count both as edges and as leaks, which errs by at most a factor of 2 and lets one hierarchy serve every Laplacian.
 */
struct node_terms {
    float edges, leak; /* their shares of the diagonal */
    float weight;      /* in inner products: the diagonal over the level's largest */
    float share;       /* the diagonal over the parent's */
};

/* The vectors of conjugate gradients on one level. Residuals and products are divided by the diagonal. */
struct cg_level {
    const struct level *level;
    struct cg_level *coarser; /* or NULL */
    int iterations;           /* that it runs when it corrects the level before */
    int64_t children;         /* nodes that have a parent */
    struct node_terms *node;
    double *leak;
    struct lanes *x, *r; /* solution and residual */
    struct lanes *guess; /* the preconditioned residual before its last sweep */
    struct lanes *z;     /* and after */
    struct lanes *p, *q; /* direction, and the Laplacian times it */
};

/* Two inner products for each lane. */
struct products {
    struct lanes with_r, with_q;
};

struct multigrid {
    const struct hierarchy *h;
    struct arena arena;
    struct cg_level stages[MOST_LEVELS];
    struct products *partial;   /* one for each piece */
    struct wide_lanes *changes; /* likewise */
};

/* Row i of the matrix times x, over the diagonal. */
INLINED struct lanes apply(const struct cg_level *s, const struct lanes *x, int64_t i)
{
    struct lanes sum = level_outflow(s->level, x, i);
    FOR_PARTS (v, PARTS)
        sum.part[v] = s->node[i].edges * sum.part[v] + s->node[i].leak * x[i].part[v];
    return sum;
}

INLINED void add_products(const struct cg_level *s, const struct lanes *v, int64_t i, struct products *sum)
{
    float weight = s->node[i].weight;
    FOR_PARTS (k, PARTS) {
        sum->with_r.part[k] += weight * v[i].part[k] * s->r[i].part[k];
        sum->with_q.part[k] += weight * v[i].part[k] * s->q[i].part[k];
    }
}

static struct products total_products(const struct products *partial, const struct level *level)
{
    struct products sum = {0};
    for (int64_t piece = 0; piece < level->pieces; piece++)
        FOR_LANES (l) {
            sum.with_r.at[l] += partial[piece].with_r.at[l];
            sum.with_q.at[l] += partial[piece].with_q.at[l];
        }
    return sum;
}

/* Give each parent what is left of its children's residuals after a sweep from zero. */
VECTORISED static void restrict_residual(const struct cg_level *s, struct span parents)
{
    const struct level *coarse = s->coarser->level;
    for (int64_t k = parents.first; k < parents.end; k++) {
        struct lanes sum = {0};
        for (int64_t i = coarse->first_child[k]; i < coarse->first_child[k + 1]; i++) {
            struct lanes outflow = apply(s, s->r, i);
            FOR_PARTS (v, PARTS)
                sum.part[v] += s->node[i].share * (s->r[i].part[v] - DAMPING * outflow.part[v]);
        }
        FOR_PARTS (v, PARTS)
            s->coarser->r[k].part[v] = sum.part[v];
    }
}

VECTORISED static void guess_from_parents(const struct cg_level *s, struct span parents)
{
    const int32_t *first_child = s->coarser->level->first_child;
    for (int64_t k = parents.first; k < parents.end; k++)
        for (int64_t i = first_child[k]; i < first_child[k + 1]; i++)
            FOR_PARTS (v, PARTS)
                s->guess[i].part[v] =
                    DAMPING * s->r[i].part[v] + (s->node[i].edges + s->node[i].leak) * s->coarser->x[k].part[v];
}

VECTORISED static void guess_alone(const struct cg_level *s, struct span nodes)
{
    for (int64_t i = nodes.first; i < nodes.end; i++)
        FOR_PARTS (v, PARTS)
            s->guess[i].part[v] = DAMPING * s->r[i].part[v];
}

VECTORISED static void sweep(const struct cg_level *s, struct span nodes, struct products *products)
{
    struct products sum = {0};
    for (int64_t i = nodes.first; i < nodes.end; i++) {
        struct lanes outflow = apply(s, s->guess, i);
        FOR_PARTS (v, PARTS)
            s->z[i].part[v] = s->guess[i].part[v] + DAMPING * (s->r[i].part[v] - outflow.part[v]);
        add_products(s, s->z, i, &sum);
    }
    *products = sum;
}

/* p = z + beta p, and q to match. */
VECTORISED static void turn(const struct cg_level *s, struct span nodes, const struct lanes *beta,
                            struct products *products)
{
    struct products sum = {0};
    for (int64_t i = nodes.first; i < nodes.end; i++) {
        struct lanes outflow = apply(s, s->z, i);
        FOR_PARTS (v, PARTS) {
            s->p[i].part[v] = s->z[i].part[v] + beta->part[v] * s->p[i].part[v];
            s->q[i].part[v] = outflow.part[v] + beta->part[v] * s->q[i].part[v];
        }
        add_products(s, s->p, i, &sum);
    }
    *products = sum;
}

/* x = kept x + alpha p, and r to match. */
VECTORISED static void advance(const struct cg_level *s, struct span nodes, float kept, const struct lanes *alpha)
{
    for (int64_t i = nodes.first; i < nodes.end; i++)
        FOR_PARTS (v, PARTS) {
            s->x[i].part[v] = kept * s->x[i].part[v] + alpha->part[v] * s->p[i].part[v];
            s->r[i].part[v] -= alpha->part[v] * s->q[i].part[v];
        }
}

static int iterate(struct multigrid *mg, const struct cg_level *s, int most, double reduction);

/* z = a sweep, a correction from the coarser level and another sweep, applied to r. */
static struct products precondition(struct multigrid *mg, const struct cg_level *s)
{
    const struct level *level = s->level;
    if (s->coarser) {
        const struct level *parents = s->coarser->level;
        CALL_FOR_PIECES(piece, parents->pieces, level->is_shared, restrict_residual(s, level_piece(parents, piece)));
        iterate(mg, s->coarser, s->coarser->iterations, 0);
        CALL_FOR_PIECES(piece, parents->pieces, level->is_shared, guess_from_parents(s, level_piece(parents, piece)));
    }
    guess_alone(s, (struct span){s->children, level->nodes});
    CALL_FOR_LEVEL(piece, level, sweep(s, level_piece(level, piece), &mg->partial[piece]));
    return total_products(mg->partial, level);
}

/* A lane that has nothing left to gain, and so no curvature, stands still. */
static struct lanes over_curvature(float sign, const struct lanes *product, const struct lanes *curvature)
{
    struct lanes quotient;
    for (int l = 0; l < LANES; l++)
        quotient.at[l] = curvature->at[l] > 0 ? sign * product->at[l] / curvature->at[l] : 0;
    return quotient;
}

/* Solve for s->r from x = 0, until a step gains under reduction^2 of the energy gained so far in every lane. */
static int iterate(struct multigrid *mg, const struct cg_level *s, int most, double reduction)
{
    const struct level *level = s->level;
    struct lanes curvature = {0}, gained = {0};
    for (int done = 1;; done++) {
        struct products z = precondition(mg, s);
        struct lanes beta = over_curvature(-1, &z.with_q, &curvature);
        CALL_FOR_LEVEL(piece, level, turn(s, level_piece(level, piece), &beta, &mg->partial[piece]));
        struct products p = total_products(mg->partial, level);
        curvature = p.with_q;
        struct lanes alpha = over_curvature(1, &p.with_r, &curvature);
        CALL_FOR_LEVEL(piece, level, advance(s, level_piece(level, piece), done > 1, &alpha));

        bool is_gaining = false;
        for (int l = 0; l < LANES; l++) {
            float gain = alpha.at[l] * p.with_r.at[l];
            gained.at[l] += gain;
            is_gaining |= gain > reduction * reduction * gained.at[l];
        }
        if (done == most || !is_gaining)
            return done;
    }
}

VECTORISED static void load_residual(const struct multigrid *mg, struct span nodes, const struct wide_lanes *residual,
                                     const struct wide_lanes *scale)
{
    for (int64_t i = nodes.first; i < nodes.end; i++)
        FOR_LANES (l)
            mg->stages[0].r[i].at[l] = (float)(residual[mg->h->row[i]].at[l] * scale->at[l]);
}

VECTORISED static void add_solution(const struct multigrid *mg, struct span nodes, const struct wide_lanes *size,
                                    struct wide_lanes *x, struct wide_lanes *change)
{
    struct wide_lanes largest = {0};
    for (int64_t i = nodes.first; i < nodes.end; i++)
        FOR_LANES (l) {
            double step = mg->stages[0].x[i].at[l] * size->at[l];
            x[mg->h->row[i]].at[l] += step;
            largest.at[l] = larger_magnitude(largest.at[l], step);
        }
    *change = largest;
}

int multigrid_correct(struct multigrid *mg, const struct wide_lanes *residual, const struct wide_lanes *size,
                      double reduction, struct wide_lanes *x, struct wide_lanes *change)
{
    const struct level *level = mg->h->levels;
    struct wide_lanes scale;
    for (int l = 0; l < LANES; l++)
        scale.at[l] = size->at[l] > DBL_MIN ? 1 / size->at[l] : 0;
    CALL_FOR_LEVEL(piece, level, load_residual(mg, level_piece(level, piece), residual, &scale));
    int iterations = iterate(mg, mg->stages, MOST_ITERATIONS, reduction);
    CALL_FOR_LEVEL(piece, level, add_solution(mg, level_piece(level, piece), size, x, &mg->changes[piece]));

    *change = (struct wide_lanes){0};
    for (int64_t piece = 0; piece < level->pieces; piece++)
        keep_larger(change, &mg->changes[piece]);
    return iterations;
}

static void prepare_stage(struct multigrid *mg, int depth)
{
    struct cg_level *s = &mg->stages[depth];
    s->level = &mg->h->levels[depth];
    s->coarser = depth + 1 < mg->h->depth ? s + 1 : NULL;
    s->children = hierarchy_children(mg->h, depth);
    /* A second iteration keeps the count from growing with the depth, and costs little on a much smaller level. */
    s->iterations = depth > 0 && 3 * level_work(s->level) <= level_work(s->level - 1) ? 2 : 1;
    s->node = ARENA_TAKE(&mg->arena, struct node_terms, s->level->nodes);
    s->leak = ARENA_TAKE(&mg->arena, double, s->level->nodes);
    struct lanes **vectors[] = {&s->x, &s->r, &s->guess, &s->z, &s->p, &s->q};
    for (int v = 0; v < COUNT_OF(vectors); v++)
        *vectors[v] = ARENA_TAKE_ALIGNED(&mg->arena, struct lanes, s->level->nodes);
}

static void describe_nodes(const struct cg_level *s)
{
    const double *degree = s->level->degree;
    double largest = DBL_MIN;
    for (int64_t i = 0; i < s->level->nodes; i++)
        largest = larger_magnitude(largest, degree[i] + s->leak[i]);
    for (int64_t i = 0; i < s->level->nodes; i++) {
        double diagonal = degree[i] + s->leak[i];
        if (diagonal > 0)
            s->node[i] = (struct node_terms){(float)(degree[i] / diagonal), (float)(s->leak[i] / diagonal),
                                             (float)(diagonal / largest), 0};
    }
}

/* Sum the leaks of s into its parents, `drain` being those with the edges to held nodes. */
static void describe_parents(const struct cg_level *s, const double *drain)
{
    const struct level *coarse = s->coarser->level;
    for (int64_t k = 0; k < coarse->nodes; k++) {
        for (int64_t i = coarse->first_child[k]; i < coarse->first_child[k + 1]; i++)
            s->coarser->leak[k] += drain[i];
        double diagonal = coarse->degree[k] + s->coarser->leak[k];
        for (int64_t i = coarse->first_child[k]; diagonal > 0 && i < coarse->first_child[k + 1]; i++)
            s->node[i].share = (float)((s->level->degree[i] + s->leak[i]) / diagonal);
    }
}

static void describe_laplacian(const struct multigrid *mg, const struct laplacian *a, double *drain)
{
    const struct graph *w = a->w;
    const int32_t *place = mg->h->place;
    for (int64_t i = 0; i < w->nodes; i++) {
        if (a->leak && !laplacian_holds(a, i))
            drain[place[i]] += mg->stages->leak[place[i]] = a->leak[i];
        for (int64_t e = w->start[i]; laplacian_holds(a, i) && e < w->start[i + 1]; e++)
            drain[place[w->neighbour[e]]] += a->held[w->neighbour[e]] ? 0 : w->weight[e];
    }
    for (const struct cg_level *s = mg->stages; s; s = s->coarser) {
        describe_nodes(s);
        if (s->coarser)
            describe_parents(s, s == mg->stages ? drain : s->leak);
    }
    for (int64_t i = 0; a->held && i < w->nodes; i++)
        if (a->held[i])
            mg->stages->node[place[i]] = (struct node_terms){0};
}

struct multigrid *multigrid_create(const struct hierarchy *h, const struct laplacian *a, struct error *error)
{
    struct multigrid *mg;
    if (!ALLOCATE(mg, 1, error))
        return NULL;
    mg->h = h;
    mg->arena.error = error;
    for (int depth = 0; depth < h->depth; depth++)
        prepare_stage(mg, depth);
    mg->partial = ARENA_TAKE_ALIGNED(&mg->arena, struct products, h->levels[0].pieces);
    mg->changes = ARENA_TAKE_ALIGNED(&mg->arena, struct wide_lanes, h->levels[0].pieces);
    double *drain = ARENA_TAKE(&mg->arena, double, a->w->nodes);
    if (mg->arena.failed) {
        multigrid_free(mg);
        return NULL;
    }
    describe_laplacian(mg, a, drain);
    return mg;
}

void multigrid_free(struct multigrid *mg)
{
    if (mg)
        arena_free(&mg->arena);
    free(mg);
}
