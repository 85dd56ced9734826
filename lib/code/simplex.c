/*
 * Barrodale and Roberts's (1973) simplex method, in which a variable may change sign without
 * leaving the basis, so that one pivot does the work of many.
 *
 * The tableau T says how the basic variables follow the others: basic = value - T nonbasic.
 * A pivot subtracts an outer product u w' from it.  Those are put off and applied in batches.
 */
#include "code/simplex.h"

#include "base/numbers.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define BATCH 24
#define COST_TOLERANCE 1e-9 /* a smaller gain is not worth a pivot */
#define LEAST_PIVOT 1e-11
#define NUDGE 1e-11 /* added to f, unevenly, so that no pivot ties and none can cycle */
#define NEGLIGIBLE 1e-9

/* The step at which a basic variable passes through zero. */
struct crossing {
    double step;
    double weight; /* what that adds to the objective's slope */
    int64_t row;
};

struct simplex {
    int rows, columns, stride;
    int pending;
    double *tableau;
    double *u, *w;             /* the pending outer products, a vector each */
    double *value, *nudged;    /* the basic variables, for f and for the nudged f */
    double *sign;              /* of `nudged` */
    double *gain;              /* sign' T: the fall in |basic|_1 as each nonbasic variable grows */
    double *length;            /* an estimate of each edge's squared length, for pricing */
    int64_t *basic, *nonbasic; /* places in the solution */
    struct crossing *crossings;
};

/* An odd number of cache lines, or a column would fall into a single set of the cache. */
static int64_t padded(int64_t count)
{
    return ((count + 7) / 8 | 1) * 8;
}

struct simplex *simplex_new(struct arena *arena, int64_t count, int64_t dims)
{
    struct simplex *work = ARENA_TAKE(arena, struct simplex, 1);
    if (!work)
        return NULL;
    work->tableau = ARENA_TAKE(arena, double, size_product(dims, padded(count)));
    work->u = ARENA_TAKE(arena, double, BATCH *dims);
    work->w = ARENA_TAKE(arena, double, BATCH *padded(count));
    work->value = ARENA_TAKE(arena, double, dims);
    work->nudged = ARENA_TAKE(arena, double, dims);
    work->sign = ARENA_TAKE(arena, double, dims);
    work->gain = ARENA_TAKE(arena, double, count);
    work->length = ARENA_TAKE(arena, double, count);
    work->basic = ARENA_TAKE(arena, int64_t, dims);
    work->nonbasic = ARENA_TAKE(arena, int64_t, count);
    work->crossings = ARENA_TAKE(arena, struct crossing, dims);
    return work;
}

static double *tableau_row(const struct simplex *s, int64_t i)
{
    return s->tableau + i * s->stride;
}

/* Start from x = 0 and e = f. */
static void load(struct simplex *s, const double *atoms, int64_t stride, const double *f)
{
    const double golden = 0.6180339887498949;
    for (int64_t first = 0; first < s->columns; first += 8)
        for (int64_t i = 0; i < s->rows; i++)
            for (int64_t j = first; j < first + 8 && j < s->columns; j++)
                tableau_row(s, i)[j] = atoms[j * stride + i];
    for (int64_t i = 0; i < s->rows; i++) {
        s->basic[i] = s->columns + i;
        s->value[i] = f[i];
        s->sign[i] = f[i] < 0 ? -1 : 1;
        s->nudged[i] = f[i] + s->sign[i] * NUDGE * (1 + fmod(golden * (double)(i * i), 1));
    }
    for (int64_t j = 0; j < s->columns; j++)
        s->nonbasic[j] = j;
    s->pending = 0;
}

/* Apply the pending pivots, and price every column afresh. */
static void refresh(struct simplex *s)
{
    if (s->pending)
        cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, s->rows, s->columns, s->pending, -1, s->u, s->rows, s->w,
                    s->stride, 1, s->tableau, s->stride);
    s->pending = 0;
    double *gain = s->gain;
    double *length = s->length;
    for (int j = 0; j < s->columns; j++) {
        gain[j] = 0;
        length[j] = 1;
    }
    for (int i = 0; i < s->rows; i++) {
        const double *row = tableau_row(s, i);
        double sign = s->sign[i];
#pragma omp simd
        for (int j = 0; j < s->columns; j++) {
            gain[j] += sign * row[j];
            length[j] += row[j] * row[j];
        }
    }
}

/* The column with the steepest edge, or -1 if none goes down. */
static int choose_column(const struct simplex *s)
{
    int best = -1;
    double steepest = 0;
    for (int j = 0; j < s->columns; j++) {
        double fall = fabs(s->gain[j]) - 1;
        if (fall * fabs(fall) > steepest * s->length[j] && fall > COST_TOLERANCE) {
            steepest = fall * fall / s->length[j];
            best = j;
        }
    }
    return best;
}

static void fetch_column(const struct simplex *s, int q, double *column)
{
    for (int i = 0; i < s->rows; i++)
        column[i] = tableau_row(s, i)[q];
    cblas_dgemv(CblasRowMajor, CblasTrans, s->pending, s->rows, -1, s->u, s->rows, s->w + q, s->stride, 1, column, 1);
}

/* Add `scale` times row i of the stored tableau to sum, and the same of the pending u to `owed`. */
static void add_row(const struct simplex *s, int64_t i, double scale, double *sum, double *owed)
{
    cblas_daxpy(s->columns, scale, tableau_row(s, i), 1, sum, 1);
    cblas_daxpy(s->pending, scale, s->u + i, s->rows, owed, 1);
}

/* Make a sum of stored rows a sum of current ones. */
static void settle_rows(const struct simplex *s, const double *owed, double *sum)
{
    cblas_dgemv(CblasRowMajor, CblasTrans, s->pending, s->columns, -1, s->w, s->stride, owed, 1, 1, sum, 1);
}

static void swap_crossings(struct crossing *a, struct crossing *b)
{
    struct crossing kept = *a;
    *a = *b;
    *b = kept;
}

/* A weighted quickselect: the crossing at which the fall is used up, with the earlier ones before it. */
static int64_t last_crossing(struct crossing *c, int64_t count, double fall)
{
    int64_t low = 0;
    int64_t high = count - 1;
    while (low < high) {
        swap_crossings(&c[low + (high - low) / 2], &c[high]);
        int64_t split = low;
        double weight = 0;
        for (int64_t i = low; i < high; i++) {
            if (c[i].step < c[high].step) {
                weight += c[i].weight;
                swap_crossings(&c[i], &c[split++]);
            }
        }
        swap_crossings(&c[split], &c[high]);
        if (weight >= fall && split > low) {
            high = split - 1;
        } else if (weight + c[split].weight >= fall || split == high) {
            return split;
        } else {
            fall -= weight + c[split].weight;
            low = split + 1;
        }
    }
    return high;
}

/* Go down column q's edge to its lowest point, flipping signs on the way.  Returns the row that ends there. */
static int64_t choose_row(struct simplex *s, int q, const double *column)
{
    double way = copysign(1, s->gain[q]);
    int64_t count = 0;
    for (int i = 0; i < s->rows; i++) {
        double speed = way * s->sign[i] * column[i];
        s->crossings[count] = (struct crossing){s->sign[i] * s->nudged[i] / fmax(speed, LEAST_PIVOT), 2 * speed, i};
        count += speed > LEAST_PIVOT;
    }
    int64_t last = last_crossing(s->crossings, count, fabs(s->gain[q]) - 1);
    if (last < 0)
        return -1;

    double owed[BATCH] = {0};
    for (int64_t c = 0; c <= last; c++) {
        int64_t i = s->crossings[c].row;
        double sign = c < last ? -s->sign[i] : way;
        add_row(s, i, sign - s->sign[i], s->gain, owed);
        s->sign[i] = sign;
    }
    settle_rows(s, owed, s->gain);
    return s->crossings[last].row;
}

static void move_values(const struct simplex *s, const double *column, int64_t p, double *value)
{
    double step = value[p] / column[p];
    cblas_daxpy(s->rows, -step, column, 1, value, 1);
    value[p] = step;
}

/* Bring nonbasic variable q into the basis. */
static bool pivot(struct simplex *s, int q)
{
    double *u = s->u + (int64_t)s->pending * s->rows;
    double *w = s->w + (int64_t)s->pending * s->stride;
    fetch_column(s, q, u);
    int64_t p = choose_row(s, q, u);
    if (p < 0)
        return false;
    move_values(s, u, p, s->value);
    move_values(s, u, p, s->nudged);

    double owed[BATCH] = {0};
    memset(w, 0, (size_t)s->columns * sizeof *w);
    add_row(s, p, 1 / u[p], w, owed);
    settle_rows(s, owed, w);
    w[q] += 1 / u[p];

    double length = 1 + cblas_ddot(s->rows, u, 1, u, 1);
    for (int j = 0; j < s->columns; j++)
        s->length[j] += w[j] * w[j] * length / 2; /* the exact update would cost a pass over T */
    s->length[q] = length / (u[p] * u[p]);

    u[p] -= 1;
    cblas_daxpy(s->columns, -cblas_ddot(s->rows, s->sign, 1, u, 1), w, 1, s->gain, 1);
    s->pending++;

    int64_t leaving = s->basic[p];
    s->basic[p] = s->nonbasic[q];
    s->nonbasic[q] = leaving;
    return true;
}

static bool descend(struct simplex *s)
{
    refresh(s);
    for (int64_t pivots = 0; pivots < 100 * ((int64_t)s->rows + s->columns); pivots++) {
        int q = s->pending < BATCH ? choose_column(s) : -1;
        if (q < 0) {
            refresh(s);
            q = choose_column(s);
        }
        if (q < 0)
            return true;
        if (!pivot(s, q))
            return false;
    }
    return false;
}

/* Does the solution meet the equations as they were given? */
static bool holds(struct simplex *s, const double *atoms, int64_t stride, const double *f, const double *solution)
{
    double *residual = s->nudged;
    for (int i = 0; i < s->rows; i++)
        residual[i] = f[i] - solution[s->columns + i];
    for (int j = 0; j < s->columns; j++)
        cblas_daxpy(s->rows, -solution[j], atoms + j * stride, 1, residual, 1);
    return cblas_dnrm2(s->rows, residual, 1) <= 1e-7 * (1 + cblas_dasum(s->rows, f, 1));
}

bool simplex_solve(struct simplex *work, const double *atoms, int64_t stride, int64_t count, int64_t dims,
                   const double *f, double *solution)
{
    work->rows = (int)dims;
    work->columns = (int)count;
    work->stride = (int)padded(count);
    load(work, atoms, stride, f);
    if (count > 0 && dims > 0 && !descend(work))
        return false;
    memset(solution, 0, (size_t)(count + dims) * sizeof *solution);
    for (int64_t i = 0; i < dims; i++)
        solution[work->basic[i]] = fabs(work->value[i]) > NEGLIGIBLE ? work->value[i] : 0;
    return holds(work, atoms, stride, f, solution);
}
