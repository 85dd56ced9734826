#include "pool/graph_learners.h"

#include "base/threads.h"
#include "classify/softmax.h"
#include "propagate/balance.h"
#include "propagate/poisson.h"

#include <string.h>

/* Folds are solved together while their scores are this few, as they then share the solver's passes. */
enum { MOST_BATCHED_SCORES = 1 << 23, DIFFUSION_STEPS = 15 };

static const double BLEND = 3, TOLERANCE = 1e-3;

/* A fold only has to show how good the whole model is. */
static const double FOLD_TOLERANCE = 0.1;

/* A contracted graph is itself no nearer to the whole one. */
static const double CONTRACTED_TOLERANCE = 0.03;

/* Seeking the sizes costs several times the solution, so it is phased out between these numbers of scores. */
static const double ALL_BALANCED = 3e5, NONE_BALANCED = 1e6;

/* Its classes are nearly hard, so some of the first scores are kept to rank the rows. */
static const double MOST_BALANCED = 0.8;

static const float RETENTION = 0.9F;

/* Every row starts with this much of each class, so that one which no label reaches favours none. */
static const float TRACE = 1e-12F;

/* Spread over the classes and added to their shares, as to a forest's votes. */
static const float SHARE_FLOOR = 0.5F;

/*
 * A large graph is contracted to so many nodes, or so many times the root of its rows, which keeps the groups far
 * smaller than any cluster worth a class. With many classes there are fewer, to bound their scores; but the groups
 * stay much smaller than the space between labels.
 */
enum { FEWEST_NODES = 6000, NODES_A_ROOT = 20, USUAL_SCORES = 1 << 22, NODES_A_LABEL = 4 };

bool open_for_learning(struct network *net, const struct graph *w, const struct training *t, struct error *error)
{
    const int64_t usual = max64(FEWEST_NODES, NODES_A_ROOT * (int64_t)sqrt((double)w->nodes));
    const int64_t nodes = max64(min64(usual, USUAL_SCORES / t->classes), NODES_A_LABEL * t->known);
    const bool is_small = !is_worth_contracting(w->nodes, nodes);
    if (is_small && net->w && !network_is_contracted(net))
        return true;
    network_close(net);
    if (is_small)
        return network_open(net, w, error);
    uint8_t *is_known;
    if (!ALLOCATE(is_known, w->nodes, error))
        return false;
    for (int64_t i = 0; i < t->known; i++)
        is_known[t->row[i]] = 1;
    const bool ok = network_open_contracted(net, w, is_known, nodes, error);
    free(is_known);
    return ok;
}

/* The labels of `count` models from `first` on, as trials. */
static bool labels_of_models(const struct network *net, const struct training *t, int64_t first, int64_t count,
                             struct labels *y, struct error *error)
{
    bool ok = labels_create(y, net->w->nodes, count, NULL, error);
    for (int64_t k = 0; ok && k < t->classes; k++)
        ok = names_add(&y->classes, "", error);
    for (int64_t trial = 0; ok && trial < count; trial++)
        for (int64_t i = 0; i < t->known; i++)
            if (training_uses(t, first + trial, i))
                labels_trial(y, trial)[network_node(net, t->row[i])] = t->label[i];
    return ok;
}

/* Where most classes have a single label, only the graph can say where their borders lie; elsewhere the labels do. */
static double share_to_balance(const struct training *t, int64_t rows)
{
    const double affordable = (NONE_BALANCED - (double)(rows * t->classes)) / (NONE_BALANCED - ALL_BALANCED);
    return MOST_BALANCED * fmax(0, 2 * training_untested_share(t) - 1) * fmin(1, fmax(0, affordable));
}

/* Move model 0's scores a share of the way to those that `balance` makes of them. */
static bool blend_balanced(const struct network *net, const struct labels *y, const double *sizes, double share,
                           struct scores *f, float *all, struct error *error)
{
    const int64_t c = f->classes.count, count = f->rows * c;
    float *balanced = NULL;
    if (!balance_scores(net->w, y, sizes ? SIZES_GIVEN : SIZES_AUTO, sizes, f, error) ||
        !ALLOCATE(balanced, count, error))
        return false;
    for (int64_t e = 0; e < count; e++)
        balanced[e] = (float)f->score[e];
    const float ours = (float)((1 - share) * unit_spread(all, f->rows, c, c));
    const float theirs = (float)(share * unit_spread(balanced, f->rows, c, c));
    for (int64_t e = 0; e < count; e++)
        all[e] = ours * all[e] + theirs * balanced[e];
    free(balanced);
    return true;
}

static bool solve_models(const struct network *net, const struct training *t, int64_t first, int64_t count,
                         const double *sizes, struct graph_scores out, struct error *error)
{
    const struct solver_options exact = {SOLVER_AUTO, TOLERANCE, false}, rough = {SOLVER_CG, FOLD_TOLERANCE, true};
    const struct solver_options near = {SOLVER_CG, CONTRACTED_TOLERANCE, true};
    const struct poisson_options how = {first                        ? rough
                                        : network_is_contracted(net) ? near
                                                                     : exact,
                                        BLEND, .calibrate = true};
    const int64_t c = t->classes, rows = net->w->nodes;
    struct labels y = {0};
    struct scores f = {0};
    bool ok = labels_of_models(net, t, first, count, &y, error) && poisson_solve(net, &y, &how, &f, error);
    for (int64_t e = 0; ok && first == 0 && e < rows * c; e++)
        out.all[e] = (float)f.score[e];
    const double share = first ? 0 : sizes ? MOST_BALANCED : share_to_balance(t, rows);
    ok = ok && (share == 0 || blend_balanced(net, &y, sizes, share, &f, out.all, error));
    for (int64_t trial = 0; ok && trial < count; trial++)
        for (int64_t i = 0; i < t->rows; i++)
            for (int64_t k = 0, node = network_node(net, t->row[i]); k < c; k++)
                out.sample[i * training_width(t) + (first + trial) * c + k] =
                    first ? (float)scores_row(&f, trial, node)[k] : out.all[node * c + k];
    labels_free(&y);
    scores_free(&f);
    return ok;
}

bool learn_by_poisson(const struct network *net, const struct training *t, const double *sizes, struct graph_scores out,
                      struct error *error)
{
    const int64_t batch = max64(1, MOST_BATCHED_SCORES / (net->w->nodes * t->classes));
    bool ok = solve_models(net, t, 0, 1, sizes, out, error);
    for (int64_t first = 1; ok && first < t->models; first += batch)
        ok = solve_models(net, t, first, min64(batch, t->models - first), NULL, out, error);
    return ok;
}

VECTORISED static void walk_piece(const struct level *level, int64_t piece, const struct lanes *from, struct lanes *to)
{
    const struct span nodes = level_piece(level, piece);
    for (int64_t i = nodes.first; i < nodes.end; i++) {
        const struct lanes outflow = level_outflow(level, from, i);
        FOR_LANES (l)
            to[i].at[l] = RETENTION * (from[i].at[l] - outflow.at[l]) + TRACE;
    }
}

/* The lanes hold the columns of the sample's scores from `first` on. `counts` is of every model's classes. */
static void add_sources(const struct network *net, const struct training *t, const double *counts, int64_t first,
                        struct lanes *x)
{
    double mean_degree = 0;
    for (int64_t i = 0; i < t->known; i++)
        mean_degree += network_volume_at(net, network_node(net, t->row[i])) / (double)t->known;
    for (int64_t i = 0; i < t->known; i++)
        for (int64_t model = 0; model < t->models; model++) {
            const int64_t column = model * t->classes + t->label[i], node = network_node(net, t->row[i]);
            const double degree = network_volume_at(net, node);
            if (column >= first && column < first + LANES && training_uses(t, model, i) && degree > 0)
                x[net->hierarchy.place[node]].at[column - first] +=
                    (float)(fmin(sqrt(mean_degree / degree), 1 / TRACE) / counts[column]);
        }
}

static void take_log_shares(float *scores, int64_t rows, int64_t classes)
{
#pragma omp parallel for if (rows > 4096)
    for (int64_t i = 0; i < rows; i++) {
        float *row = scores + i * classes, sum = 0;
        for (int64_t k = 0; k < classes; k++)
            sum += row[k] = row[k] > TRACE ? row[k] : TRACE;
        for (int64_t k = 0; k < classes; k++)
            row[k] = logf(row[k] / sum + SHARE_FLOOR / (float)classes);
    }
}

/* The columns from `first` on. `room` is for two values at each node. */
static void diffuse_lanes(const struct network *net, const struct training *t, const double *counts, int64_t first,
                          struct lanes *room, struct graph_scores out)
{
    const struct hierarchy *h = &net->hierarchy;
    const int64_t rows = net->w->nodes, c = t->classes, width = training_width(t);
    struct lanes *x[2] = {memset(room, 0, (size_t)rows * sizeof *room), room + rows};
    add_sources(net, t, counts, first, x[0]);
    for (int step = 0; step < DIFFUSION_STEPS; step++) {
        CALL_FOR_LEVEL(piece, h->levels, walk_piece(h->levels, piece, x[step % 2], x[1 - step % 2]));
        add_sources(net, t, counts, first, x[1 - step % 2]);
    }
    const struct lanes *last = x[DIFFUSION_STEPS % 2];
    for (int64_t i = 0; i < t->rows; i++)
        memcpy(out.sample + i * width + first, last[h->place[network_node(net, t->row[i])]].at,
               (size_t)min64(LANES, width - first) * sizeof(float));
    for (int64_t i = 0; first < c && i < rows; i++)
        memcpy(out.all + i * c + first, last[h->place[i]].at, (size_t)min64(LANES, c - first) * sizeof(float));
}

static void diffuse_run(const struct network *net, const struct training *t, const double *counts, int64_t run,
                        int64_t runs, struct lanes *room, struct graph_scores out)
{
    for (int64_t first = run * LANES; first < training_width(t); first += runs * LANES)
        diffuse_lanes(net, t, counts, first, room, out);
}

/* The symmetric operator's powers differ from the walk's by a factor for each row, which the shares cancel. */
bool learn_by_diffusion(const struct network *net, const struct training *t, struct graph_scores out,
                        struct error *error)
{
    const int64_t rows = net->w->nodes, c = t->classes, width = training_width(t), panels = ceil_div(width, LANES);
    /* Threads share a large graph's nodes, and a small one's columns. */
    const int64_t runs = net->hierarchy.levels[0].is_shared ? 1 : min64(panels, threads_count());
    struct arena arena = {.error = error};
    struct lanes *room = ARENA_TAKE_ALIGNED(&arena, struct lanes, 2 * rows * runs);
    double *counts = ARENA_TAKE(&arena, double, width);
    if (arena.failed || !room)
        return arena_free(&arena);
    for (int64_t model = 0; model < t->models; model++)
        training_counts(t, model, counts + model * c);
    CALL_FOR_PIECES(run, runs, runs > 1, diffuse_run(net, t, counts, run, runs, room + 2 * rows * run, out));
    take_log_shares(out.sample, t->rows * t->models, c);
    take_log_shares(out.all, rows, c);
    return arena_free(&arena);
}

bool relative_cut(const struct network *net, const struct training *t, const float *scores, double *cut,
                  struct error *error)
{
    const struct graph *w = net->w;
    const int64_t c = t->classes;
    struct arena arena = {.error = error};
    int32_t *best = ARENA_TAKE(&arena, int32_t, w->nodes);
    double *leaving = ARENA_TAKE(&arena, double, c), *size = ARENA_TAKE(&arena, double, c);
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t i = 0; i < w->nodes; i++)
        best[i] = best_class(scores + i * c, c);
    for (int64_t i = 0; i < t->known; i++)
        best[network_node(net, t->row[i])] = t->label[i];
    for (int64_t i = 0; i < w->nodes; i++) {
        const double degree = network_volume_at(net, i);
        double away = 0;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            away += best[w->neighbour[e]] != best[i] ? w->weight[e] : 0;
        leaving[best[i]] += network_rows_at(net, i) * (degree > 0 ? away / degree : 1);
        size[best[i]] += network_rows_at(net, i);
    }
    *cut = 0;
    for (int64_t k = 0; k < c; k++)
        *cut += leaving[k] / size[k] / (1 - size[k] / (double)network_of_rows(net)->nodes) / (double)c;
    return arena_free(&arena);
}
