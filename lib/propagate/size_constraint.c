#include "propagate/size_constraint.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/select.h"

#include <math.h>

enum { MOST_SWEEPS = 25, WORTH_THREADS = 20000 };

struct top_two {
    int32_t first, second;
};

struct assignment {
    const float *score;
    int64_t classes, count;
    const int32_t *rows;
    double *shift;
    struct top_two *top; /* of each listed row */
    double *threshold;   /* scratch: the shift at which each row would go to one class */
    double *size;        /* scratch */
};

static double shifted(const struct assignment *problem, int64_t i, int64_t c)
{
    return problem->score[problem->rows[i] * problem->classes + c] + problem->shift[c];
}

static void update_top_two(const struct assignment *problem, int64_t i, int32_t c, struct top_two *top)
{
    if (shifted(problem, i, c) > shifted(problem, i, top->first))
        *top = (struct top_two){c, top->first};
    else if (top->second < 0 || shifted(problem, i, c) > shifted(problem, i, top->second))
        top->second = c;
}

static struct top_two find_top_two(const struct assignment *problem, int64_t i)
{
    struct top_two top = {0, -1};
    for (int32_t c = 1; c < problem->classes; c++)
        update_top_two(problem, i, c, &top);
    return top;
}

/* A number that exceeds `size` of the values and no more, if ties allow. */
static double dividing_value(double *values, int64_t count, int64_t size)
{
    const double clearance = 1e-3;
    select_rank(values, count, min64(size, count - 1));
    if (size == 0 || size >= count)
        return size == 0 ? values[0] - clearance : values[count - 1] + clearance;
    double below = values[0];
    for (int64_t i = 1; i < size; i++)
        below = values[i] > below ? values[i] : below;
    return (below + values[size]) / 2;
}

static void fit_class(struct assignment *problem, int32_t c, int64_t size)
{
    problem->shift[c] = 0;
#pragma omp parallel for if (problem->count > WORTH_THREADS)
    for (int64_t i = 0; i < problem->count; i++) {
        const struct top_two top = problem->top[i];
        const int32_t other = top.first == c ? top.second : top.first;
        problem->threshold[i] = shifted(problem, i, other) - shifted(problem, i, c);
    }
    problem->shift[c] = dividing_value(problem->threshold, problem->count, size);
#pragma omp parallel for if (problem->count > WORTH_THREADS)
    for (int64_t i = 0; i < problem->count; i++) {
        struct top_two *top = &problem->top[i];
        if (top->first == c || top->second == c)
            *top = find_top_two(problem, i);
        else
            update_top_two(problem, i, c, top);
    }
}

/* How many rows would have to change class, beyond what rounding explains. */
static double misplaced(const struct assignment *problem, const double *wanted)
{
    double excess = 0;
    for (int64_t c = 0; c < problem->classes; c++)
        problem->size[c] = 0;
    for (int64_t i = 0; i < problem->count; i++)
        problem->size[problem->top[i].first]++;
    for (int64_t c = 0; c < problem->classes; c++)
        excess += fmax(0, problem->size[c] - ceil(wanted[c] - 1e-6));
    return excess;
}

bool size_constraint_fit(const float *score, int64_t classes, const int32_t *rows, int64_t count, const double *wanted,
                         double *shift, struct error *error)
{
    if (classes < 2 || count == 0)
        return true;
    struct arena arena = {.error = error};
    struct assignment problem = {.score = score, .classes = classes, .count = count, .rows = rows};
    problem.shift = shift;
    problem.top = ARENA_TAKE(&arena, struct top_two, count);
    problem.threshold = ARENA_TAKE(&arena, double, count);
    problem.size = ARENA_TAKE(&arena, double, classes);
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t i = 0; i < count; i++)
        problem.top[i] = find_top_two(&problem, i);
    for (int sweep = 0; sweep < MOST_SWEEPS && misplaced(&problem, wanted) > (double)count / 1000; sweep++)
        for (int32_t c = 0; c < classes; c++)
            fit_class(&problem, c, llround(wanted[c]));
    return arena_free(&arena);
}
