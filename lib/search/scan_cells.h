/* scan_all for rows of few dimensions, where the triangle inequality rules out most pairs a cell at a time. */
#ifndef SEEP_SEARCH_SCAN_CELLS_H
#define SEEP_SEARCH_SCAN_CELLS_H

#include "search/scanner.h"

/* The bars have been read. Returns false, having visited nothing, if this way does not suit or memory is short. */
bool scan_cells(struct scanner *scanner, const struct scan *scan);

#endif
