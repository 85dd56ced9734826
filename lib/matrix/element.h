/* The number types in which features are stored. The codes are written in streams, so they never change. */
#ifndef SEEP_MATRIX_ELEMENT_H
#define SEEP_MATRIX_ELEMENT_H

#include <stdint.h>

enum element {
    ELEMENT_F64,
    ELEMENT_F32,
    ELEMENT_F16,
    ELEMENT_U8,
    ELEMENT_I8,
    ELEMENT_U16,
    ELEMENT_I16,
    ELEMENT_U32,
    ELEMENT_I32,
    ELEMENT_TYPES
};

int64_t element_size(enum element type);

/* NumPy's name for it, such as "float32". */
const char *element_name(enum element type);

/* The type to compute in and to store results in: float64 stays float64, and anything narrower is float32. */
static inline enum element element_working_type(enum element type)
{
    return type == ELEMENT_F64 ? ELEMENT_F64 : ELEMENT_F32;
}

/* The address of values[index]. */
static inline void *element_at(enum element type, const void *values, int64_t index)
{
    return (char *)values + index * element_size(type);
}

void elements_to_f64(enum element type, const void *values, int64_t count, double *out);
void elements_to_f32(enum element type, const void *values, int64_t count, float *out);

/* Store doubles as a working type. */
void elements_from_f64(enum element working_type, const double *values, int64_t count, void *out);

/* The index of the first NaN or infinity, or -1. */
int64_t elements_find_non_finite(enum element type, const void *values, int64_t count);

static inline double element_value(enum element type, const void *values, int64_t index)
{
    double value;
    elements_to_f64(type, element_at(type, values, index), 1, &value);
    return value;
}

#endif
