#include "propagate/size_constraint.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/select.h"

#include <math.h>

enum { MOST_SWEEPS = 25, WORTH_THREADS = 20000 };

struct leaders {
    int32_t first, second;
};

struct contest {
    const float *score;
    int64_t classes, count;
    const int32_t *rows;
    double *shift;
    struct leaders *leaders; /* of each competing row */
    double *need;            /* scratch: the shift at which each row would go to one class */
    double *wins;            /* scratch */
};

static double shifted(const struct contest *contest, int64_t i, int64_t c)
{
    return contest->score[contest->rows[i] * contest->classes + c] + contest->shift[c];
}

static void challenge(const struct contest *contest, int64_t i, int32_t c, struct leaders *leaders)
{
    if (shifted(contest, i, c) > shifted(contest, i, leaders->first))
        *leaders = (struct leaders){c, leaders->first};
    else if (leaders->second < 0 || shifted(contest, i, c) > shifted(contest, i, leaders->second))
        leaders->second = c;
}

static struct leaders find_leaders(const struct contest *contest, int64_t i)
{
    struct leaders leaders = {0, -1};
    for (int32_t c = 1; c < contest->classes; c++)
        challenge(contest, i, c, &leaders);
    return leaders;
}

/* A number that exceeds `wins` of the values and no more, if ties allow. */
static double dividing_value(double *values, int64_t count, int64_t wins)
{
    const double clearance = 1e-3;
    select_rank(values, count, min64(wins, count - 1));
    if (wins == 0 || wins >= count)
        return wins == 0 ? values[0] - clearance : values[count - 1] + clearance;
    double below = values[0];
    for (int64_t i = 1; i < wins; i++)
        below = values[i] > below ? values[i] : below;
    return (below + values[wins]) / 2;
}

static void fit_class(struct contest *contest, int32_t c, int64_t wins)
{
    contest->shift[c] = 0;
#pragma omp parallel for if (contest->count > WORTH_THREADS)
    for (int64_t i = 0; i < contest->count; i++) {
        const struct leaders leaders = contest->leaders[i];
        const int32_t rival = leaders.first == c ? leaders.second : leaders.first;
        contest->need[i] = shifted(contest, i, rival) - shifted(contest, i, c);
    }
    contest->shift[c] = dividing_value(contest->need, contest->count, wins);
#pragma omp parallel for if (contest->count > WORTH_THREADS)
    for (int64_t i = 0; i < contest->count; i++) {
        struct leaders *leaders = &contest->leaders[i];
        if (leaders->first == c || leaders->second == c)
            *leaders = find_leaders(contest, i);
        else
            challenge(contest, i, c, leaders);
    }
}

/* How many rows would have to change class, beyond what rounding explains. */
static double misplaced(const struct contest *contest, const double *wanted)
{
    double excess = 0;
    for (int64_t c = 0; c < contest->classes; c++)
        contest->wins[c] = 0;
    for (int64_t i = 0; i < contest->count; i++)
        contest->wins[contest->leaders[i].first]++;
    for (int64_t c = 0; c < contest->classes; c++)
        excess += fmax(0, contest->wins[c] - ceil(wanted[c] - 1e-6));
    return excess;
}

bool shares_fit(const float *score, int64_t classes, const int32_t *rows, int64_t count, const double *wanted,
                double *shift, struct error *error)
{
    if (classes < 2 || count == 0)
        return true;
    struct pool pool = {.error = error};
    struct contest contest = {.score = score, .classes = classes, .count = count, .rows = rows};
    contest.shift = shift;
    contest.leaders = POOL_TAKE(&pool, struct leaders, count);
    contest.need = POOL_TAKE(&pool, double, count);
    contest.wins = POOL_TAKE(&pool, double, classes);
    if (pool.failed)
        return pool_free(&pool);
    for (int64_t i = 0; i < count; i++)
        contest.leaders[i] = find_leaders(&contest, i);
    for (int sweep = 0; sweep < MOST_SWEEPS && misplaced(&contest, wanted) > (double)count / 1000; sweep++)
        for (int32_t c = 0; c < classes; c++)
            fit_class(&contest, c, llround(wanted[c]));
    return pool_free(&pool);
}
