/* A support vector machine with the histogram intersection kernel, one class against one, through libsvm. */
#ifndef SEEP_CLASSIFY_SUPPORT_VECTORS_H
#define SEEP_CLASSIFY_SUPPORT_VECTORS_H

#include "matrix/matrix.h"
#include "matrix/scores.h"

/*
 * In each trial, train on the known rows and score every other by its share of the pairwise votes. The kernel,
 * the sum of min(a, b), is divided by its mean over the known rows with themselves, so `cost` suits any units.
 * O(rows x known x columns) time and 16 known^2 bytes. Fails on a negative value, and on a trial without labels.
 */
bool support_vectors_label(const struct matrix *x, const struct labels *y, double cost, struct scores *f,
                           struct error *error);

#endif
