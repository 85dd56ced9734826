/* Compares one block of rows with another. scan.h, or a search of its own, chooses the blocks. */
#ifndef SEEP_SEARCH_SCANNER_H
#define SEEP_SEARCH_SCANNER_H

#include "search/panels.h"
#include "search/postings.h"
#include "search/row_set.h"
#include "search/space.h"

#include <stdatomic.h>

/*
 * visit(context, i, j, upper) is called once for at least every j != i with
 *     similarity(i, j) - price[j] >= bar[i],
 * and upper >= similarity(i, j). Calls come from all threads in no fixed order, but never two at once for one i.
 * A visit may raise bar[i], which may start at -INFINITY. Both arrays run over all the rows of the space.
 *
 * price is NULL or finite. Euclidean prices shortlist best when they are near minus half a neighbour's distance.
 */
struct scan {
    const double *price;
    double *bar;
    int64_t wanted; /* a hint: bar[i] rises after about this many visits, so offer the most promising first */
    void (*visit)(void *context, int64_t i, int64_t j, double upper);
    void *context;
    bool may_skip_no_shared_column; /* sparse rows that share no column need not be visited */
};

/* A row's bar as the kernels see it, and the lock held during its visits. */
struct row_threshold {
    _Atomic float limit;
    atomic_bool busy;
};

/* One thread's scratch for sparse rows. */
struct workspace {
    struct postings postings;
    float *extra;
};

/* The rounded rows and each thread's scratch: one or two bytes for each dense value. It borrows the space. */
struct scanner {
    const struct space *space;
    struct sketch sketch;
    int64_t block_rows; /* as many base rows as stay in a core's cache */
    struct row_threshold *threshold;
    struct panels *panels; /* these three: one for each thread */
    struct hits *hits[2];
    struct workspace *workspace;
    struct arena arena;
};

struct scanner *scanner_open(const struct space *space, struct error *error);
void scanner_free(struct scanner *scanner);

/* Before the first block of a scan, for every row that it will visit. */
void scanner_read_bars(struct scanner *scanner, const struct scan *scan, struct row_set rows);

/* On the calling thread, scan queries against base, a block at a time; `both_ways` visits the base rows too. */
void scanner_meet(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base,
                  bool both_ways);

#endif
