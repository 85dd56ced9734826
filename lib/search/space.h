/* Rows and a metric: the one definition of how alike two rows are. */
#ifndef SEEP_SEARCH_SPACE_H
#define SEEP_SEARCH_SPACE_H

#include "matrix/matrix.h"
#include "search/kernel.h"

#include <stddef.h>

/* Greater is always closer: the Euclidean similarity is minus the distance. A zero row has cosine 0 with any row. */
enum metric { METRIC_COSINE, METRIC_DOT, METRIC_EUCLIDEAN };

/* In the order of enum metric, and ending with NULL. */
extern const char *const metric_names[];

struct space {
    enum metric metric;
    int64_t rows, columns;
    double *length2;       /* of each row */
    double longest;        /* the greatest length */
    int64_t zero_rows;     /* how many */
    struct matrix part[2]; /* the rows, in a type that the kernels read */
    bool owns[2];
    enum cell cell;
    const struct kernels *kernels;
};

/*
 * The space borrows m, which may be dense or sparse. It copies only element types that the kernels cannot read.
 * O(entries). Fails on a row whose squared length is out of a double's range.
 */
bool space_open(struct space *space, const struct matrix *m, enum metric metric, struct error *error);

/* For a command whose user did not ask for the cosine: of single numbers it is only their sign. */
static inline bool check_cosine_columns(int64_t columns, struct error *error)
{
    return columns != 1 || FAIL(error, "the rows have one column, and a cosine sees only its sign; use `knn --metric "
                                       "euclidean | reweight --kernel local`");
}

/* The rows of `first` and then those of `second`, which has as many columns. */
bool space_open_two(struct space *space, const struct matrix *first, const struct matrix *second, enum metric metric,
                    struct error *error);

void space_free(struct space *space);

/* Summed in double in one fixed order: the same bits for (j, i), on any thread and processor. i may be j. */
double space_similarity(const struct space *space, int64_t i, int64_t j);

static inline bool space_is_sparse(const struct space *space)
{
    return matrix_is_sparse(&space->part[0]);
}

struct row {
    int64_t count;
    const void *values;    /* of the space's cell type */
    const int32_t *column; /* NULL if dense */
};

/* `sparse` says which the space is, for a caller that knows. */
static inline struct row space_row_as(const struct space *space, int64_t i, bool sparse)
{
    const struct matrix *m = &space->part[i >= space->part[0].rows];
    i -= m == space->part ? 0 : space->part[0].rows;
    const int64_t start = sparse ? m->start[i] : i * m->columns;
    const void *values = (const char *)m->values + start * cell_size(space->cell);
    return sparse ? (struct row){m->start[i + 1] - start, values, m->column + start}
                  : (struct row){m->columns, values, NULL};
}

static inline struct row space_row(const struct space *space, int64_t i)
{
    return space_row_as(space, i, space_is_sparse(space));
}

/* Start fetching the beginning of a row that will soon be compared. */
static inline __attribute__((always_inline)) void space_prefetch(const struct space *space, int64_t i)
{
    const struct row row = space_row(space, i);
    const int64_t bytes = row.count * cell_size(space->cell);
    for (int64_t b = 0; b < bytes + CACHE_LINE - 1 && b < 10 * CACHE_LINE; b += CACHE_LINE)
        __builtin_prefetch((const char *)row.values + (b < bytes ? b : bytes));
    __builtin_prefetch(&space->length2[i]);
}

#endif
