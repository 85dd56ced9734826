/*
 * A pass over many pairs of rows that stops only at the similar ones.
 *
 * Integer products of rounded rows give a proven upper bound on each similarity, at several times the speed of a
 * floating-point matrix product. The bound only shortlists: the visitor decides, with space_similarity.
 */
#ifndef SEEP_SEARCH_SCAN_H
#define SEEP_SEARCH_SCAN_H

#include "search/scanner.h"

/* Every i with every j, each product being computed once for both ends. One scan at a time; it cannot fail. */
void scan_all(struct scanner *scanner, const struct scan *scan);

/* Each i in `queries` with each j in `base`; neither repeats a row. */
void scan_between(struct scanner *scanner, const struct scan *scan, struct row_set queries, struct row_set base);

#endif
