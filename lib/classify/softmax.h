/* Exponentials in single precision that a compiler vectorises, and the softmax. */
#ifndef SEEP_CLASSIFY_SOFTMAX_H
#define SEEP_CLASSIFY_SOFTMAX_H

#include "laplacian/lanes.h"

#include <string.h>

/* e^-x for x >= 0, to a few parts in ten million. It stops falling at x = 60, well above the subnormal numbers. */
INLINED float exp_negative(float x)
{
    /* Positive floats order as their bits do, and an integer minimum is vectorised where a real one is not. */
    const int32_t sixty = 0x42700000;
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits = bits < 0 ? 0 : bits < sixty ? bits : sixty;
    memcpy(&x, &bits, sizeof x);

    const int32_t halvings = (int32_t)(x * 1.44269504F + 0.5F);
    const float r = (float)halvings * 0.693147181F - x;
    const float series = 1 + r * (1 + r * (1.F / 2 + r * (1.F / 6 + r * (1.F / 24 + r * (1.F / 120 + r / 720)))));
    float power;
    bits = (127 - halvings) << 23;
    memcpy(&power, &bits, sizeof power);
    return series * power;
}

/* The first among equals. */
static inline int32_t best_class(const float *scores, int64_t classes)
{
    int32_t best = 0;
    for (int32_t k = 1; k < classes; k++)
        best = scores[k] > scores[best] ? k : best;
    return best;
}

/* Turn each of `rows` runs of logits into probabilities, in place. */
void softmax_rows(float *logits, int64_t rows, int64_t classes);

/* The factor that gives one model's scores a root mean square of 1 about each row's mean; 0 if they are level. */
double unit_spread(const float *scores, int64_t rows, int64_t stride, int64_t classes);

#endif
