#include "search/kernel_choice.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

const struct kernels *kernels_best(void)
{
    const struct kernels *sets[] = {kernels_avx512(), kernels_avx2(), kernels_portable()};
    const struct kernels *best = NULL;
    const char *asked = getenv("SEEP_KERNEL");
    for (int64_t s = 0; s < COUNT_OF(sets); s++)
        if (sets[s] && (!best || (asked && strcmp(asked, sets[s]->name) == 0)))
            best = sets[s];
    return best;
}

void hits_select(uint64_t *hit, int64_t count, int64_t wanted)
{
    kernels_best()->select(hit, count, wanted);
}
