#include "laplacian/heat.h"

enum { FEWEST_STEPS = 8, FIRST_STEPS = 32, LATER_STEPS = 16, SMOOTHING_STEPS = 4 };

/* The share of a node's heat that moves in a step. What stays keeps a bipartite graph from flickering. */
static const double STEP_SHARE = 0.85;

/* Stop once the warm volume grows more slowly than this power of time. Along a line the power is 1/2. */
static const double SLOWEST_GROWTH = 0.15;

/* Keeps the sums of temperatures within single precision. */
static const double MOST_TEMPERATURE = 1e20;

static void sum_volumes(struct heat_operator *op, int depth)
{
    const struct level *level = &op->h->levels[depth];
    double *volume = op->volume[depth], all_volume = 0, all_degree = 0;
    for (int64_t k = 0; k < level->nodes; k++) {
        if (depth == 0)
            op->whole_volume += volume[k] = op->h->volume ? op->h->volume[op->h->row[k]] : level->degree[k];
        else
            for (int64_t i = level->first_child[k]; i < level->first_child[k + 1]; i++)
                volume[k] += op->volume[depth - 1][i];
        all_volume += level->degree[k] > 0 ? volume[k] : 0;
        all_degree += level->degree[k];
    }
    op->time_step[depth] = all_degree > 0 ? all_volume / all_degree : 1;
}

bool heat_operator_build(const struct hierarchy *h, struct heat_operator *op, struct error *error)
{
    *op = (struct heat_operator){.h = h, .arena.error = error};
    for (int depth = 0; depth < h->depth; depth++) {
        op->volume[depth] = ARENA_TAKE(&op->arena, double, h->levels[depth].nodes);
        if (op->arena.failed)
            return false;
        sum_volumes(op, depth);
    }
    return true;
}

void heat_operator_free(struct heat_operator *op)
{
    arena_free(&op->arena);
}

static void heat_node(const struct heat_operator *op, int64_t k, int lane, double heat, struct lanes *temperature)
{
    float rise = heat > 0 ? (float)fmin(heat / op->volume[0][k], MOST_TEMPERATURE) : 0;
    temperature[k].at[lane] += rise;
    if (lane != TOTAL_LANE)
        temperature[k].at[TOTAL_LANE] += rise;
}

/* The first step is taken here, in double precision, since an outlier's neighbours hardly see their edges to it. */
void heat_add(const struct heat_operator *op, int64_t row, int lane, double heat, struct lanes *temperature)
{
    const struct level *level = &op->h->levels[0];
    int32_t k = op->h->place[row];
    heat_node(op, k, lane, (1 - STEP_SHARE) * heat, temperature);
    for (int64_t e = level->start[k]; e < level->start[k + 1]; e++)
        heat_node(op, level->neighbour[e], lane, STEP_SHARE * heat * level->chance[e], temperature);
}

struct diffusion {
    const struct heat_operator *op;
    struct arena arena;
    double time, last_time, last_extent;
    double fullest_extent; /* were the heat spread evenly over the whole graph */
};

/* The temperatures on one level. */
struct level_heat {
    const struct level *level;
    const double *volume;
    struct lanes *now, *next;
};

VECTORISED static void step_piece(const struct level_heat *f, struct span nodes, double duration)
{
    for (int64_t i = nodes.first; i < nodes.end; i++) {
        struct lanes outflow = level_outflow(f->level, f->now, i);
        double moved = duration * f->level->degree[i];
        float rate = (float)(STEP_SHARE * (moved < f->volume[i] ? moved / f->volume[i] : 1));
        FOR_PARTS (v, PARTS)
            f->next[i].part[v] = f->now[i].part[v] - rate * outflow.part[v];
    }
}

/* Steps go in pairs, which end in the array that they began in. */
static void step_twice(const struct level_heat *f, double duration)
{
    struct level_heat back = {f->level, f->volume, f->next, f->now};
    CALL_FOR_LEVEL(piece, f->level, step_piece(f, level_piece(f->level, piece), duration));
    CALL_FOR_LEVEL(piece, f->level, step_piece(&back, level_piece(f->level, piece), duration));
}

/* Its square is proportional to the warm volume, and a few hot rows do not sway it. */
static double extent(const struct level_heat *f, int64_t first)
{
    double sum = 0;
    for (int64_t i = first; i < f->level->nodes; i++)
        sum += f->volume[i] * sqrtf(fabsf(f->now[i].at[TOTAL_LANE]));
    return sum;
}

static bool has_stalled(struct diffusion *d, const struct level_heat *f, double extent_elsewhere)
{
    if (d->time < 1.15 * d->last_time)
        return false;
    double now = extent(f, 0) + extent_elsewhere;
    bool is_stalled = d->last_time > 0 && !(now > d->last_extent * pow(d->time / d->last_time, SLOWEST_GROWTH / 2));
    d->last_time = d->time;
    d->last_extent = now;
    return is_stalled;
}

static struct level_heat level_heat_at(struct diffusion *d, int depth, struct lanes *now)
{
    const struct level *level = &d->op->h->levels[depth];
    struct lanes *next = ARENA_TAKE_ALIGNED(&d->arena, struct lanes, level->nodes);
    return (struct level_heat){level, d->op->volume[depth], now, next};
}

static void average_children(const struct level_heat *fine, const struct level_heat *coarse)
{
    for (int64_t k = 0; k < coarse->level->nodes; k++)
        for (int64_t i = coarse->level->first_child[k]; i < coarse->level->first_child[k + 1]; i++) {
            float share = (float)(fine->volume[i] / coarse->volume[k]);
            FOR_PARTS (v, PARTS)
                coarse->now[k].part[v] += share * fine->now[i].part[v];
        }
}

static void copy_parents(const struct level_heat *coarse, const struct level_heat *fine)
{
    for (int64_t k = 0; k < coarse->level->nodes; k++)
        for (int64_t i = coarse->level->first_child[k]; i < coarse->level->first_child[k + 1]; i++)
            fine->now[i] = coarse->now[k];
}

static void diffuse_from(struct diffusion *d, int depth, const struct level_heat *f, double extent_elsewhere)
{
    double duration = 1;
    for (int steps = 0; steps < (depth ? LATER_STEPS : FIRST_STEPS); steps += 2) {
        duration = depth ? fmin(d->op->time_step[depth], d->time / 8) : d->op->time_step[0];
        step_twice(f, duration);
        d->time += 2 * duration;
        if (has_stalled(d, f, extent_elsewhere))
            return;
        /* While under a tenth of the graph is warm, there is far to go and fine detail will be lost anyway. */
        if (depth == 0 && steps + 2 >= FEWEST_STEPS && d->last_extent < sqrt(0.1) * d->fullest_extent)
            break;
    }
    if (depth + 1 == d->op->h->depth)
        return;
    struct lanes *now = ARENA_TAKE_ALIGNED(&d->arena, struct lanes, d->op->h->levels[depth + 1].nodes);
    struct level_heat coarse = level_heat_at(d, depth + 1, now);
    if (!coarse.now || !coarse.next)
        return;
    average_children(f, &coarse);
    diffuse_from(d, depth + 1, &coarse, extent_elsewhere + extent(f, hierarchy_children(d->op->h, depth)));
    copy_parents(&coarse, f);
    for (int steps = 0; steps < SMOOTHING_STEPS; steps += 2)
        step_twice(f, duration);
}

bool heat_diffuse(const struct heat_operator *op, struct lanes *temperature, double *time, struct error *error)
{
    struct diffusion d = {.op = op, .arena.error = error, .time = 1};
    struct level_heat finest = level_heat_at(&d, 0, temperature);
    double heat = 0;
    for (int64_t i = 0; i < finest.level->nodes; i++)
        heat += finest.volume[i] * temperature[i].at[TOTAL_LANE];
    d.fullest_extent = sqrt(heat) * sqrt(op->whole_volume);
    if (!d.arena.failed)
        diffuse_from(&d, 0, &finest, 0);
    *time = d.time;
    return arena_free(&d.arena);
}
