#include "array/narrow_values.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/vectorised.h"

#include <math.h>

enum { PIECE = 1024 };

/* Without an early exit, so that the loops vectorise. Adding 2^52 rounds to a whole number. */
VECTORISED static bool holds_exactly(enum element type, const double *values, int64_t count)
{
    double most = type == ELEMENT_U8 ? UINT8_MAX : UINT16_MAX;
    int64_t misfits = 0;
    if (type == ELEMENT_F32) {
#pragma omp simd reduction(| : misfits)
        for (int64_t i = 0; i < count; i++)
            misfits |= (float)values[i] == values[i] ? 0 : -1;
    } else if (type != ELEMENT_F64) {
#pragma omp simd reduction(| : misfits)
        for (int64_t i = 0; i < count; i++)
            misfits |= ((fabs(values[i]) + 0x1p52 - 0x1p52 == values[i]) & (values[i] <= most)) ? 0 : -1;
    }
    return misfits == 0;
}

VECTORISED static void store(const double *values, int64_t count, enum element type, void *out)
{
    if (type == ELEMENT_U8)
        for (int64_t i = 0; i < count; i++)
            ((uint8_t *)out)[i] = (uint8_t)values[i];
    else if (type == ELEMENT_U16)
        for (int64_t i = 0; i < count; i++)
            ((uint16_t *)out)[i] = (uint16_t)values[i];
    else
        elements_from_f64(type, values, count, out);
}

/* From the end, so that nothing is overwritten before it is read. */
static bool widen(struct narrow_values *run, enum element type, struct error *error)
{
    int64_t capacity = 0;
    if (!grow(&run->values, &capacity, run->capacity, (size_t)element_size(type), error))
        return false;
    for (int64_t end = run->count; end > 0; end -= PIECE) {
        double piece[PIECE];
        int64_t first = max64(end - PIECE, 0);
        elements_to_f64(run->type, element_at(run->type, run->values, first), end - first, piece);
        store(piece, end - first, type, element_at(type, run->values, first));
    }
    run->type = type;
    return true;
}

bool narrow_values_reserve(struct narrow_values *run, int64_t count, struct error *error)
{
    count = max64(count, 1);
    return count <= run->capacity || grow(&run->values, &run->capacity, count, (size_t)element_size(run->type), error);
}

bool narrow_values_add(struct narrow_values *run, enum element type, const void *values, int64_t count,
                       struct error *error)
{
    if (!narrow_values_reserve(run, run->count + count, error))
        return false;
    for (int64_t first = 0; first < count; first += PIECE) {
        double piece[PIECE];
        int64_t length = min64(PIECE, count - first);
        elements_to_f64(type, element_at(type, values, first), length, piece);
        enum element needed = run->type;
        while (!holds_exactly(needed, piece, length))
            needed = needed == ELEMENT_U8 ? ELEMENT_U16 : needed == ELEMENT_U16 ? ELEMENT_F32 : ELEMENT_F64;
        if (needed != run->type && !widen(run, needed, error))
            return false;
        store(piece, length, run->type, element_at(run->type, run->values, run->count));
        run->count += length;
    }
    return true;
}

void narrow_values_give(struct narrow_values *run, struct matrix *m)
{
    m->type = run->type;
    m->values = run->values;
    *run = narrow_values_start();
}
