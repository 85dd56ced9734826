/*
 * A pivoted QR factorisation G P = Q [R1 R2] finds the rank and a well-conditioned basis.
 * The equations become x1 + (R1 \ R2) x2 = R1 \ Q'f, which is the simplex method's own form.
 */
#include "code/pursuit.h"

#include "base/numbers.h"
#include "code/simplex.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* LAPACK's scratch numbers for each atom: enough for its blocked code. */
#define SCRATCH 66

struct pursuit {
    struct simplex *simplex;
    lapack_int *order;
    double *reflectors;
    double *scratch;
    double *solution;
};

struct pursuit *pursuit_new(struct arena *arena, int64_t count, int64_t dims)
{
    struct pursuit *work = ARENA_TAKE(arena, struct pursuit, 1);
    if (!work)
        return NULL;
    work->simplex = simplex_new(arena, count, min64(count, dims));
    work->order = ARENA_TAKE(arena, lapack_int, count);
    work->reflectors = ARENA_TAKE(arena, double, count);
    work->scratch = ARENA_TAKE(arena, double, (count + 1) * SCRATCH);
    work->solution = ARENA_TAKE(arena, double, count);
    return work;
}

bool pursuit_solve(struct pursuit *work, double *vectors, int64_t count, int64_t dims, double noise, double *x,
                   bool *projected)
{
    int m = (int)count;
    int d = (int)dims;
    int most = (int)min64(m, d);
    double *f = vectors + count * dims;
    memset(work->order, 0, (size_t)count * sizeof *work->order);
    if (LAPACKE_dgeqp3_work(LAPACK_COL_MAJOR, d, m, vectors, d, work->order, work->reflectors, work->scratch,
                            SCRATCH * (m + 1)) ||
        LAPACKE_dormqr_work(LAPACK_COL_MAJOR, 'L', 'T', d, 1, most, vectors, d, work->reflectors, f, d, work->scratch,
                            1))
        return false;

    int rank = 0;
    while (rank < most && fabs(vectors[rank * dims + rank]) > noise)
        rank++;
    *projected = cblas_dnrm2(d - rank, f + rank, 1) > noise;

    int others = m - rank;
    double *rest = vectors + rank * dims;
    cblas_dtrsm(CblasColMajor, CblasLeft, CblasUpper, CblasNoTrans, CblasNonUnit, rank, others + 1, 1, vectors, d, rest,
                d);
    if (!simplex_solve(work->simplex, rest, dims, others, rank, f, work->solution))
        return false;
    for (int j = 0; j < m; j++)
        x[work->order[j] - 1] = work->solution[j < rank ? others + j : j - rank];
    return true;
}
