/* The chance that a pool has missed the classes altogether, which a few labels left out cannot rule out. */
#ifndef SEEP_POOL_DOUBT_H
#define SEEP_POOL_DOUBT_H

#include "pool/ensemble.h"

/* From 0 to 1. It falls as more labels are tested. O(the sample's scores). */
double ensemble_doubt(const struct ensemble *e);

#endif
