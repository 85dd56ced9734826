#include "pool/minimise.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { MEMORY = 8, MOST_ITERATIONS = 60, MOST_HALVINGS = 20 };

/* The last few moves of x, and of the gradient. */
struct history {
    int64_t count, kept;
    double *moves, *changes;
};

static double dot(const double *a, const double *b, int64_t count)
{
    double sum = 0;
    for (int64_t k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}

static void add_multiple(double *to, double factor, const double *from, int64_t count)
{
    for (int64_t k = 0; k < count; k++)
        to[k] += factor * from[k];
}

/* The inverse Hessian times the gradient, by the two-loop recursion; shortened so that no entry passes 1. */
static void find_direction(const struct history *h, const double *gradient, double *direction)
{
    const int64_t n = h->count, oldest = max64(h->kept - MEMORY, 0);
    double alpha[MEMORY], scale = 1, largest = 1;
    memcpy(direction, gradient, (size_t)n * sizeof *direction);
    for (int64_t k = h->kept; k-- > oldest;) {
        const double *s = h->moves + k % MEMORY * n, *y = h->changes + k % MEMORY * n;
        scale = k == h->kept - 1 ? dot(s, y, n) / dot(y, y, n) : scale;
        alpha[k % MEMORY] = dot(s, direction, n) / dot(s, y, n);
        add_multiple(direction, -alpha[k % MEMORY], y, n);
    }
    for (int64_t k = 0; k < n; k++)
        direction[k] *= scale;
    for (int64_t k = oldest; k < h->kept; k++) {
        const double *s = h->moves + k % MEMORY * n, *y = h->changes + k % MEMORY * n;
        add_multiple(direction, alpha[k % MEMORY] - dot(y, direction, n) / dot(s, y, n), s, n);
    }
    for (int64_t k = 0; k < n; k++)
        largest = fmax(largest, fabs(direction[k]));
    for (int64_t k = 0; k < n; k++)
        direction[k] /= largest;
}

/* A move along which the function does not curve upwards would spoil the Hessian. */
static void remember(struct history *h, const double *x, const double *next, const double *gradient,
                     const double *next_gradient)
{
    double curvature = 0;
    for (int64_t k = 0; k < h->count; k++)
        curvature += (next[k] - x[k]) * (next_gradient[k] - gradient[k]);
    if (!(curvature > 1e-12))
        return;
    const int64_t at = h->kept++ % MEMORY * h->count;
    for (int64_t k = 0; k < h->count; k++) {
        h->moves[at + k] = next[k] - x[k];
        h->changes[at + k] = next_gradient[k] - gradient[k];
    }
}

bool minimise(objective *f, void *context, double *x, int64_t count, double tolerance, struct error *error)
{
    const double sufficient = 1e-4;
    struct arena arena = {.error = error};
    struct history h = {count, 0, ARENA_TAKE(&arena, double, count *MEMORY), ARENA_TAKE(&arena, double, count *MEMORY)};
    double *gradient = ARENA_TAKE(&arena, double, count), *direction = ARENA_TAKE(&arena, double, count);
    double *next = ARENA_TAKE(&arena, double, count), *next_gradient = ARENA_TAKE(&arena, double, count);
    double value = arena.failed ? 0 : f(context, x, gradient), gain = INFINITY;
    for (int iteration = 0; !arena.failed && iteration < MOST_ITERATIONS && gain > tolerance; iteration++) {
        find_direction(&h, gradient, direction);
        gain = 0;
        for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
            const double step = ldexp(1, -halvings);
            memcpy(next, x, (size_t)count * sizeof *next);
            add_multiple(next, -step, direction, count);
            const double lower = f(context, next, next_gradient);
            if (!(lower < value - sufficient * step * dot(gradient, direction, count)))
                continue;
            remember(&h, x, next, gradient, next_gradient);
            memcpy(x, next, (size_t)count * sizeof *x);
            memcpy(gradient, next_gradient, (size_t)count * sizeof *gradient);
            gain = value - lower;
            value = lower;
            break;
        }
    }
    return arena_free(&arena);
}
