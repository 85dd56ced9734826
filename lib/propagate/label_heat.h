/* How near each row is to the labels: the heat that reaches it when each label is given the same amount. */
#ifndef SEEP_PROPAGATE_LABEL_HEAT_H
#define SEEP_PROPAGATE_LABEL_HEAT_H

#include "laplacian/heat.h"
#include "matrix/labels.h"

/* In units of the even temperature that the labels would give if every class had as few as the rarest. */
struct label_heat {
    float total;
    float own; /* from the labels of the row's own class */
};

/* No label is near a row whose total is under this. */
#define NEGLIGIBLE_HEAT 0.05

/*
 * One trial. own_class names a class or UNKNOWN for each row; if it is NULL, only the totals are found.
 * O(nodes + edges) for each 15 classes.
 */
bool label_heat_measure(const struct heat_operator *op, const struct labels *y, int64_t trial, const int32_t *own_class,
                        struct label_heat *label_heat, struct error *error);

#endif
