#include "matrix/element.h"

#include "base/vectorised.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static const struct {
    const char *name;
    int64_t size;
} elements[ELEMENT_TYPES] = {
    [ELEMENT_F64] = {"float64", 8}, [ELEMENT_F32] = {"float32", 4}, [ELEMENT_F16] = {"float16", 2},
    [ELEMENT_U8] = {"uint8", 1},    [ELEMENT_I8] = {"int8", 1},     [ELEMENT_U16] = {"uint16", 2},
    [ELEMENT_I16] = {"int16", 2},   [ELEMENT_U32] = {"uint32", 4},  [ELEMENT_I32] = {"int32", 4},
};

int64_t element_size(enum element type)
{
    return elements[type].size;
}

const char *element_name(enum element type)
{
    return elements[type].name;
}

static inline float widen_half(uint16_t half)
{
    int exponent = half >> 10 & 31, fraction = half & 1023;
    float size = exponent == 0   ? (float)fraction * 0x1p-24f
                 : exponent < 31 ? (float)(1024 + fraction) * (float)(1 << exponent) * 0x1p-25f
                 : fraction      ? NAN
                                 : INFINITY;
    return half >> 15 ? -size : size;
}

#define CONVERT(code, stored, widen)                                                                                   \
    case code:                                                                                                         \
        for (int64_t i = 0; i < count; i++)                                                                            \
            out[i] = widen(((const stored *)values)[i]);                                                               \
        break

#define CONVERT_ANY(cast)                                                                                              \
    switch (type) {                                                                                                    \
        CONVERT(ELEMENT_F64, double, cast);                                                                            \
        CONVERT(ELEMENT_F32, float, cast);                                                                             \
        CONVERT(ELEMENT_F16, uint16_t, widen_half);                                                                    \
        CONVERT(ELEMENT_U8, uint8_t, cast);                                                                            \
        CONVERT(ELEMENT_I8, int8_t, cast);                                                                             \
        CONVERT(ELEMENT_U16, uint16_t, cast);                                                                          \
        CONVERT(ELEMENT_I16, int16_t, cast);                                                                           \
        CONVERT(ELEMENT_U32, uint32_t, cast);                                                                          \
        CONVERT(ELEMENT_I32, int32_t, cast);                                                                           \
    case ELEMENT_TYPES:                                                                                                \
        break;                                                                                                         \
    }

VECTORISED static void to_doubles(enum element type, const void *values, int64_t count, double *out)
{
    CONVERT_ANY((double))
}

void elements_to_f64(enum element type, const void *values, int64_t count, double *out)
{
    to_doubles(type, values, count, out);
}

void elements_to_f32(enum element type, const void *values, int64_t count, float *out)
{
    CONVERT_ANY((float))
}

void elements_from_f64(enum element working_type, const double *values, int64_t count, void *out)
{
    if (working_type == ELEMENT_F64)
        elements_to_f64(ELEMENT_F64, values, count, out);
    else
        elements_to_f32(ELEMENT_F64, values, count, out);
}

/* Tests the exponent's bits without an early exit, so that the loops vectorise. */
VECTORISED static bool any_non_finite(enum element type, const void *values, int64_t count)
{
    uint32_t found = 0;
    if (type == ELEMENT_F16) {
        for (int64_t i = 0; i < count; i++)
            found |= (((const uint16_t *)values)[i] & 0x7c00) == 0x7c00;
    } else if (type == ELEMENT_F32) {
        for (int64_t i = 0; i < count; i++)
            found |= !isfinite(((const float *)values)[i]);
    } else {
        for (int64_t i = 0; i < count; i++) {
            uint64_t bits;
            memcpy(&bits, (const double *)values + i, sizeof bits);
            found |= ((uint32_t)(bits >> 32) & 0x7ff00000) == 0x7ff00000;
        }
    }
    return found;
}

int64_t elements_find_non_finite(enum element type, const void *values, int64_t count)
{
    bool is_float = type == ELEMENT_F64 || type == ELEMENT_F32 || type == ELEMENT_F16;
    if (!is_float || !any_non_finite(type, values, count))
        return -1;
    int64_t first = 0;
    while (!any_non_finite(type, element_at(type, values, first), 1))
        first++;
    return first;
}
