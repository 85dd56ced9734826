#include "views/smoothing.h"

#include "base/memory.h"

#include <math.h>

/* 1 if there is no edge with a weight. */
static bool find_mean_weight(const struct graph *w, double *mean, struct error *error)
{
    int64_t count = 0;
    *mean = 1;
    for (int64_t e = 0; e < w->start[w->nodes]; e++) {
        if (w->weight[e] < 0)
            return FAIL(error, "the graph has a negative weight; run reweight first");
        if (w->weight[e] > 0)
            *mean = ++count == 1 ? w->weight[e] : *mean + (w->weight[e] - *mean) / (double)count;
    }
    return true;
}

/* scale is D^-1/2, with the weights in units of their mean. */
static void take_step(const struct graph *w, double mean, const double *scale, const struct matrix *x,
                      struct matrix *out)
{
    const int64_t d = x->columns;
    const float *from = x->values;
#pragma omp parallel for schedule(dynamic, 256) if (w->nodes > 1024)
    for (int64_t i = 0; i < w->nodes; i++) {
        float *restrict to = (float *)out->values + i * d;
        for (int64_t k = 0; k < d; k++)
            to[k] = (float)(scale[i] * scale[i]) * from[i * d + k];
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
            const float share = (float)(scale[i] * (w->weight[e] / mean) * scale[w->neighbour[e]]);
            for (int64_t k = 0; k < d; k++)
                to[k] += share * from[w->neighbour[e] * d + k];
        }
    }
}

bool smooth_features(const struct graph *w, const struct matrix *x, int64_t steps, struct matrix *out,
                     struct error *error)
{
    struct matrix spare = {0};
    double mean, *scale = NULL;
    const bool ok = find_mean_weight(w, &mean, error) && ALLOCATE(scale, w->nodes, error) &&
                    matrix_densify(x, ELEMENT_F32, out, error) &&
                    matrix_dense(&spare, x->rows, x->columns, ELEMENT_F32, error);
    for (int64_t i = 0; ok && i < w->nodes; i++) {
        double degree = 1;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            degree += w->weight[e] / mean;
        scale[i] = 1 / sqrt(degree);
    }
    for (int64_t step = 0; ok && step < steps; step++) {
        take_step(w, mean, scale, out, &spare);
        const struct matrix smoothed = spare;
        spare = *out;
        *out = smoothed;
    }
    free(scale);
    matrix_free(&spare);
    return ok;
}
