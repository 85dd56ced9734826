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

/* About the row's mean. The sums are of differences from its first score, so a common level costs no digits. */
INLINED double squared_deviation(const float *row, int64_t classes)
{
    enum { WAYS = 4 };
    double sums[WAYS] = {0}, squares[WAYS] = {0};
    int64_t k = 0;
    for (; k + WAYS <= classes; k += WAYS)
#pragma omp simd
        for (int way = 0; way < WAYS; way++) {
            const double difference = (double)row[k + way] - row[0];
            sums[way] += difference;
            squares[way] += difference * difference;
        }
    double sum = (sums[0] + sums[1]) + (sums[2] + sums[3]),
           square = (squares[0] + squares[1]) + (squares[2] + squares[3]);
    for (; k < classes; k++) {
        const double difference = (double)row[k] - row[0];
        sum += difference;
        square += difference * difference;
    }
    return square - sum * sum / (double)classes;
}

VECTORISED static double sum_deviations(const float *scores, int64_t first, int64_t end, int64_t stride,
                                        int64_t classes)
{
    double squares = 0;
    for (int64_t i = first; i < end; i++)
        squares += squared_deviation(scores + i * stride, classes);
    return squares;
}

double unit_spread(const float *scores, int64_t rows, int64_t stride, int64_t classes)
{
    enum { PIECES = 16 };
    /* Below this, differences are those of rounding. */
    const double level = 1e-6;
    double partial[PIECES], squares = 0;
#pragma omp parallel for if (rows * classes > 100000)
    for (int64_t piece = 0; piece < PIECES; piece++)
        partial[piece] = sum_deviations(scores, piece * rows / PIECES, (piece + 1) * rows / PIECES, stride, classes);
    for (int64_t piece = 0; piece < PIECES; piece++)
        squares += partial[piece];
    const double spread = sqrt(fmax(0, squares) / (double)max64(rows * classes, 1));
    return spread > level ? 1 / spread : 0;
}
