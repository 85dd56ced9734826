/* Whether a new row resembles the saved ones, by its distance to the nearest few. */
#ifndef SEEP_EXTEND_NOVELTY_H
#define SEEP_EXTEND_NOVELTY_H

#include "extend/row_index.h"
#include "matrix/graph.h"

/* A matrix of one uint8 column, which is 1 for a new row that resembles no saved one. */
#define NOVEL_RECORD "novel"

struct novelty {
    const struct space *space; /* of the saved rows */
    const struct graph *w;
    double usual_limit; /* all but a few of the saved rows are this near their own neighbours */
};

bool novelty_measure(const struct row_index *index, struct novelty *novelty, struct error *error);

/* Give notice of how many of so many rows are novel, if any is. `example` is the id of one, or NULL. */
void novelty_report(int64_t novel, int64_t rows, const char *example);

double novelty_distance(const struct novelty *novelty, double similarity);

/*
 * 1 for new row i if it is as near the saved rows as they are to each other, both overall and in that neighbourhood;
 * and then falling with the distance. `near` is sorted.
 */
double novelty_familiarity(const struct novelty *novelty, const struct neighbours *near, int64_t i, bool *is_novel);

#endif
