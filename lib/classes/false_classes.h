/* Labels that are no classes: a placeholder for "unknown", and measurements. seep-formats(5) gives the rules. */
#ifndef SEEP_CLASSES_FALSE_CLASSES_H
#define SEEP_CLASSES_FALSE_CLASSES_H

#include "matrix/labels.h"
#include "matrix/matrix.h"

/*
 * Fails, naming the remedy, if y seems to hold either. A class among `accepted` is never doubted.
 * y must be tidy. x, the features, may be NULL.
 */
bool false_classes_refuse(const struct labels *y, const struct names *accepted, const struct matrix *x,
                          struct error *error);

/* Warn of the usual words for "unknown" that remain: in the truth, or on a few rows. */
void false_classes_warn(const struct labels *y, const struct names *accepted);

#endif
