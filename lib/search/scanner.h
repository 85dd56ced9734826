/* The inside of a scan (scan.h), for searches that choose for themselves which rows meet which. */
#ifndef SEEP_SEARCH_SCANNER_H
#define SEEP_SEARCH_SCANNER_H

#include "search/panels.h"
#include "search/postings.h"
#include "search/scan.h"

#include <stdatomic.h>

/* A row's bar as the kernels see it, and the lock held during its visits. */
struct gate {
    _Atomic float limit;
    atomic_bool busy;
};

/* One thread's scratch for sparse rows. */
struct workspace {
    struct postings postings;
    float *extra;
};

struct scanner {
    const struct space *space;
    struct sketch sketch;
    int64_t block_rows; /* as many base rows as stay in a core's cache */
    struct gate *gate;
    struct panels *panels; /* these three: one for each thread */
    struct hits *hits[2];
    struct workspace *workspace;
    struct pool pool;
};

/* Before the first block of a scan, for every row that it will visit. */
void scanner_read_bars(struct scanner *scanner, const struct scan *scan, struct row_set rows);

/* On the calling thread, scan queries against base, a block at a time; `both_ways` visits the base rows too. */
void scanner_meet(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base,
                  bool both_ways);

#endif
