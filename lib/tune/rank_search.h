/* Choosing a recipe's code and metric by trying them on a sample. */
#ifndef SEEP_TUNE_RANK_SEARCH_H
#define SEEP_TUNE_RANK_SEARCH_H

#include "tune/recipe.h"

/*
 * Scale the sample as the recipe says, try spectral codes of rank 10, 20 and so on, and give the recipe the highest
 * whose graph leaks at most twice the least. A sample that is too small or too flat for any leaves it without a code.
 * If there is a rival, it is tried on its own sample, and replaces the recipe if its graph leaks much less.
 */
bool rank_search(const struct tuning *job, struct recipe *recipe, const struct matrix *sample,
                 const struct recipe *rival, const struct matrix *rival_sample, struct error *error);

/*
 * That on the job's sample, for recipes that give every row the same length. Classes may differ in just that, so plain
 * distances between the rows as they are make one more rival.
 */
bool rank_search_keeping_level(const struct tuning *job, struct recipe *recipe, const struct recipe *rival,
                               struct error *error);

#endif
