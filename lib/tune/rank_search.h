/* Choosing a plan's graph and code by trying them on a sample. */
#ifndef SEEP_TUNE_RANK_SEARCH_H
#define SEEP_TUNE_RANK_SEARCH_H

#include "tune/plan.h"

/* Fill in the plan's neighbours and weights for so many rows. */
void plan_graph(struct plan *plan, int64_t rows, enum metric metric);

/* The leakage of the sample's graph at the first rank tried, and the least at any. Infinite if none was tried. */
struct leakages {
    double first, least;
};

struct trial {
    int64_t classes, most_rank;
    double to_beat; /* the least leakage of a plan that is preferred, or infinite */
};

/*
 * Scale the sample as the plan says, try spectral codes of rank 10, 20 ... most_rank, and put in the plan the highest
 * whose graph leaks at most twice the least. A sample that is too small or too flat for any leaves it without a code.
 */
bool plan_code(struct plan *plan, const struct matrix *sample, const struct trial *trial, struct leakages *out,
               struct error *error);

/* Whether these leakages are reason enough to give up the preferred plan. */
bool leakages_beat(const struct leakages *leakages, const struct trial *trial);

#endif
