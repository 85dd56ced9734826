/*
 * A pass over many pairs of rows that stops only at the similar ones.
 *
 * Integer products of rounded rows give a proven upper bound on each similarity, at several times the speed of a
 * floating-point matrix product. The bound only shortlists: the visitor decides, with space_similarity.
 */
#ifndef SEEP_SEARCH_SCAN_H
#define SEEP_SEARCH_SCAN_H

#include "search/row_set.h"
#include "search/space.h"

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

/* The rounded rows and each thread's scratch: one or two bytes for each dense value. It borrows the space. */
struct scanner;
struct scanner *scanner_open(const struct space *space, struct error *error);
void scanner_free(struct scanner *scanner);

/* Every i with every j, each product being computed once for both ends. One scan at a time; it cannot fail. */
void scan_all(struct scanner *scanner, const struct scan *scan);

/* Each i in `queries` with each j in `base`; neither repeats a row. */
void scan_between(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base);

#endif
