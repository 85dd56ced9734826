/* How far an approximate search must look, measured on a sample of rows whose true neighbours are found. */
#ifndef SEEP_KNN_PROBE_COUNT_H
#define SEEP_KNN_PROBE_COUNT_H

#include "search/cells.h"
#include "search/scanner.h"

struct probe_count {
    int64_t probes; /* each row is compared with the rows of so many cells... */
    int64_t reach;  /* ...chosen among so many near its own */
    double recall;  /* the share of the sample's neighbours that this finds */
};

/* The fewest probes that give the recall, or the most that keep the search linear in the rows. */
bool probe_count_measure(struct scanner *scanner, const struct cells *cells, int64_t k, double recall, int64_t seed,
                         struct probe_count *plan, struct error *error);

#endif
