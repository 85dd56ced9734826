#include "classify/softmax.h"

VECTORISED static void exponentiate(float *values, int64_t count)
{
#pragma omp simd
    for (int64_t k = 0; k < count; k++)
        values[k] = exp_negative(values[k]);
}

void softmax_rows(float *logits, int64_t rows, int64_t classes)
{
    for (float *row = logits; row < logits + rows * classes; row += classes) {
        float greatest = row[0];
        for (int64_t k = 1; k < classes; k++)
            greatest = row[k] > greatest ? row[k] : greatest;
        for (int64_t k = 0; k < classes; k++)
            row[k] = greatest - row[k];
    }
    exponentiate(logits, rows * classes);
    for (float *row = logits; row < logits + rows * classes; row += classes) {
        float sum = 0;
        for (int64_t k = 0; k < classes; k++)
            sum += row[k];
        const float inverse = 1 / sum;
        for (int64_t k = 0; k < classes; k++)
            row[k] *= inverse;
    }
}

double unit_spread(const float *scores, int64_t rows, int64_t stride, int64_t classes)
{
    /* Below this, differences are those of rounding. */
    const double level = 1e-6;
    double squares = 0;
    for (int64_t i = 0; i < rows; i++) {
        const float *row = scores + i * stride;
        double mean = 0;
        for (int64_t k = 0; k < classes; k++)
            mean += row[k];
        mean /= (double)classes;
        for (int64_t k = 0; k < classes; k++)
            squares += (row[k] - mean) * (row[k] - mean);
    }
    const double spread = sqrt(squares / (double)max64(rows * classes, 1));
    return spread > level ? 1 / spread : 0;
}
