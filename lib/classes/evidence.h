/*
 * What the features say about a set of known labels: nearest-neighbour tests on samples of the rows.
 * Both cost a fraction of a second at any size, and answer the same every time.
 */
#ifndef SEEP_CLASSES_EVIDENCE_H
#define SEEP_CLASSES_EVIDENCE_H

#include "matrix/labels.h"
#include "matrix/matrix.h"

/* Whether there are features, and few enough columns, for these tests. x may be NULL. */
bool evidence_is_available(const struct matrix *x);

/* Do the labels fit the rows that follow theirs far better than chance, and than their own? */
bool evidence_of_shift(const struct matrix *x, const struct labels *y, bool *found, struct error *error);

/* Do the rows of the other classes lie scattered among those of this one, as if they were drawn from it? */
bool evidence_of_mixture(const struct matrix *x, const struct labels *y, int32_t common, bool *found,
                         struct error *error);

#endif
