/* A growing run of numbers in the first of uint8, uint16, float32 and float64 that holds them all exactly. */
#ifndef SEEP_ARRAY_NARROW_VALUES_H
#define SEEP_ARRAY_NARROW_VALUES_H

#include "matrix/matrix.h"

struct narrow_values {
    enum element type;
    void *values;
    int64_t count, capacity;
};

static inline struct narrow_values narrow_values_start(void)
{
    return (struct narrow_values){.type = ELEMENT_U8};
}

bool narrow_values_reserve(struct narrow_values *run, int64_t count, struct error *error);

/* Append numbers of any type. Amortised linear time; the run is widened in place. */
bool narrow_values_add(struct narrow_values *run, enum element type, const void *values, int64_t count,
                       struct error *error);

/* Make them the values of m, which has none. */
void narrow_values_give(struct narrow_values *run, struct matrix *m);

#endif
