/* Which set of kernels runs on this processor. */
#ifndef SEEP_SEARCH_KERNEL_CHOICE_H
#define SEEP_SEARCH_KERNEL_CHOICE_H

#include "search/kernel.h"

/* The set that SEEP_KERNEL names if this processor runs it, and otherwise the quickest that it runs. */
const struct kernels *kernels_best(void);

/* The quickest kernel's `select`, for a caller that has no set of kernels at hand. */
void hits_select(uint64_t *hit, int64_t count, int64_t wanted);

#endif
