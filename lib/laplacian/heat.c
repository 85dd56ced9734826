#include "laplacian/heat.h"

enum { FEWEST_STEPS = 8, FIRST_STEPS = 32, LATER_STEPS = 16, SMOOTHING_STEPS = 4 };

/* The share of a node's heat that moves in a step. What stays keeps a bipartite graph from flickering. */
static const double MOBILE = 0.85;

/* Stop once the warm volume grows more slowly than this power of time. Along a line the power is 1/2. */
static const double SLOWEST_GROWTH = 0.15;

/* Keeps the sums of temperatures within single precision. */
static const double HOTTEST = 1e20;

static void sum_volumes(struct medium *medium, int depth)
{
    const struct level *level = &medium->h->levels[depth];
    double *volume = medium->volume[depth], all_volume = 0, all_degree = 0;
    for (int64_t k = 0; k < level->nodes; k++) {
        for (int64_t i = level->first_child[k]; i < level->first_child[k + 1]; i++)
            volume[k] += medium->volume[depth - 1][i];
        all_volume += level->degree[k] > 0 ? volume[k] : 0;
        all_degree += level->degree[k];
    }
    medium->time_step[depth] = all_degree > 0 ? all_volume / all_degree : 1;
}

bool medium_build(const struct hierarchy *h, struct medium *medium, struct error *error)
{
    *medium = (struct medium){.h = h, .volume = {h->levels[0].degree}, .time_step = {1}, .pool.error = error};
    for (int64_t i = 0; i < h->levels[0].nodes; i++)
        medium->whole_volume += medium->volume[0][i];
    for (int depth = 1; depth < h->depth; depth++) {
        medium->volume[depth] = POOL_TAKE(&medium->pool, double, h->levels[depth].nodes);
        if (medium->pool.failed)
            return false;
        sum_volumes(medium, depth);
    }
    return true;
}

void medium_free(struct medium *medium)
{
    pool_free(&medium->pool);
}

static void warm(const struct medium *medium, int64_t k, int lane, double heat, struct lanes *temperature)
{
    float rise = heat > 0 ? (float)fmin(heat / medium->volume[0][k], HOTTEST) : 0;
    temperature[k].at[lane] += rise;
    if (lane != TOTAL_LANE)
        temperature[k].at[TOTAL_LANE] += rise;
}

/* The first step is taken here, in double precision, since an outlier's neighbours hardly see their edges to it. */
void heat_add(const struct medium *medium, int64_t row, int lane, double heat, struct lanes *temperature)
{
    const struct level *level = &medium->h->levels[0];
    int32_t k = medium->h->place[row];
    warm(medium, k, lane, (1 - MOBILE) * heat, temperature);
    for (int64_t e = level->start[k]; e < level->start[k + 1]; e++)
        warm(medium, level->neighbour[e], lane, MOBILE * heat * level->chance[e], temperature);
}

struct diffusion {
    const struct medium *medium;
    struct pool pool;
    double time, last_time, last_extent;
    double fullest_extent; /* were the heat spread evenly over the whole graph */
};

/* The temperatures on one level. */
struct field {
    const struct level *level;
    const double *volume;
    struct lanes *now, *next;
};

VECTORISED static void step_piece(const struct field *f, struct span nodes, double duration)
{
    for (int64_t i = nodes.first; i < nodes.end; i++) {
        struct lanes outflow = level_outflow(f->level, f->now, i);
        double moved = duration * f->level->degree[i];
        float rate = (float)(MOBILE * (moved < f->volume[i] ? moved / f->volume[i] : 1));
        FOR_PARTS (v, PARTS)
            f->next[i].part[v] = f->now[i].part[v] - rate * outflow.part[v];
    }
}

/* Steps go in pairs, which end in the array that they began in. */
static void step_twice(const struct field *f, double duration)
{
    struct field back = {f->level, f->volume, f->next, f->now};
    CALL_FOR_LEVEL(piece, f->level, step_piece(f, level_piece(f->level, piece), duration));
    CALL_FOR_LEVEL(piece, f->level, step_piece(&back, level_piece(f->level, piece), duration));
}

/* Its square is proportional to the warm volume, and a few hot rows do not sway it. */
static double extent(const struct field *f, int64_t first)
{
    double sum = 0;
    for (int64_t i = first; i < f->level->nodes; i++)
        sum += f->volume[i] * sqrtf(fabsf(f->now[i].at[TOTAL_LANE]));
    return sum;
}

static bool has_stalled(struct diffusion *d, const struct field *f, double extent_elsewhere)
{
    if (d->time < 1.15 * d->last_time)
        return false;
    double now = extent(f, 0) + extent_elsewhere;
    bool is_stalled = d->last_time > 0 && !(now > d->last_extent * pow(d->time / d->last_time, SLOWEST_GROWTH / 2));
    d->last_time = d->time;
    d->last_extent = now;
    return is_stalled;
}

static struct field field_at(struct diffusion *d, int depth, struct lanes *now)
{
    const struct level *level = &d->medium->h->levels[depth];
    struct lanes *next = POOL_TAKE_ALIGNED(&d->pool, struct lanes, level->nodes);
    return (struct field){level, d->medium->volume[depth], now, next};
}

static void average_children(const struct field *fine, const struct field *coarse)
{
    for (int64_t k = 0; k < coarse->level->nodes; k++)
        for (int64_t i = coarse->level->first_child[k]; i < coarse->level->first_child[k + 1]; i++) {
            float share = (float)(fine->volume[i] / coarse->volume[k]);
            FOR_PARTS (v, PARTS)
                coarse->now[k].part[v] += share * fine->now[i].part[v];
        }
}

static void copy_parents(const struct field *coarse, const struct field *fine)
{
    for (int64_t k = 0; k < coarse->level->nodes; k++)
        for (int64_t i = coarse->level->first_child[k]; i < coarse->level->first_child[k + 1]; i++)
            fine->now[i] = coarse->now[k];
}

static void diffuse_from(struct diffusion *d, int depth, const struct field *f, double extent_elsewhere)
{
    double duration = 1;
    for (int steps = 0; steps < (depth ? LATER_STEPS : FIRST_STEPS); steps += 2) {
        duration = depth ? fmin(d->medium->time_step[depth], d->time / 8) : 1;
        step_twice(f, duration);
        d->time += 2 * duration;
        if (has_stalled(d, f, extent_elsewhere))
            return;
        /* While under a tenth of the graph is warm, there is far to go and fine detail will be lost anyway. */
        if (depth == 0 && steps + 2 >= FEWEST_STEPS && d->last_extent < sqrt(0.1) * d->fullest_extent)
            break;
    }
    if (depth + 1 == d->medium->h->depth)
        return;
    struct lanes *now = POOL_TAKE_ALIGNED(&d->pool, struct lanes, d->medium->h->levels[depth + 1].nodes);
    struct field coarse = field_at(d, depth + 1, now);
    if (!coarse.now || !coarse.next)
        return;
    average_children(f, &coarse);
    diffuse_from(d, depth + 1, &coarse, extent_elsewhere + extent(f, hierarchy_children(d->medium->h, depth)));
    copy_parents(&coarse, f);
    for (int steps = 0; steps < SMOOTHING_STEPS; steps += 2)
        step_twice(f, duration);
}

bool heat_diffuse(const struct medium *medium, struct lanes *temperature, double *time, struct error *error)
{
    struct diffusion d = {.medium = medium, .pool.error = error, .time = 1};
    struct field finest = field_at(&d, 0, temperature);
    double heat = 0;
    for (int64_t i = 0; i < finest.level->nodes; i++)
        heat += finest.volume[i] * temperature[i].at[TOTAL_LANE];
    d.fullest_extent = sqrt(heat) * sqrt(medium->whole_volume);
    if (!d.pool.failed)
        diffuse_from(&d, 0, &finest, 0);
    *time = d.time;
    return pool_free(&d.pool);
}
