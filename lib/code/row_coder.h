/* One row as a combination of others, its atoms. */
#ifndef SEEP_CODE_ROW_CODER_H
#define SEEP_CODE_ROW_CODER_H

#include "base/memory.h"
#include "search/space.h"

/* With f the row and G the atoms, all of unit length but in the last. */
enum row_model {
    ROW_LASSO,       /* least |f - Gx|^2 / 2 + penalty |x|_1 */
    ROW_NONNEGATIVE, /* the same with x >= 0 (He, Zheng, Hu and Kong, 2011) */
    ROW_EXACT,       /* least |x|_1 with Gx = f, or else f's projection (Cheng, Liu and Yang, equation 6) */
    ROW_ROBUST,      /* least |x|_1 + |f - Gx|_1 (Yan and Wang, 2009) */
    ROW_CONVEX,      /* least |f - Gx| with x >= 0 and summing to 1 (Wang and Zhang, 2007) */
};

static inline bool row_model_is_lasso(enum row_model model)
{
    return model == ROW_LASSO || model == ROW_NONNEGATIVE;
}

struct row_coding {
    enum row_model model;
    double penalty;
    int64_t atoms;   /* for each row */
    bool is_rounded; /* the rows are only as precise as float32 */
};

/* One thread's scratch space. */
struct row_coder;

/* About how much memory one coder takes. */
double row_coder_bytes(const struct space *space, const struct row_coding *how);

/*
 * The space is on a working type: Euclidean for ROW_CONVEX, and otherwise cosine and without zero rows.
 * A lasso is quicker given the space's cosine table; cosines may be NULL.
 */
struct row_coder *row_coder_new(struct arena *arena, const struct space *space, const double *cosines,
                                const struct row_coding *how);

/* Write a coefficient for each atom to x. *projected says that ROW_EXACT's equations had no solution. */
bool row_code(struct row_coder *coder, int64_t row, const int32_t *atoms, double *x, bool *projected,
              struct error *error);

#endif
