/* Families of identical rows. */
#ifndef SEEP_SEARCH_TWINS_H
#define SEEP_SEARCH_TWINS_H

#include "search/space.h"

/* first[i] becomes the lowest row with the same bytes as row i. O(entries) expected. */
bool twins_find(const struct space *space, int32_t *first, struct error *error);

#endif
