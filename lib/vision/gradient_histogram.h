/* Histograms of gradient direction over a grid of cells: the basis of HOG and SIFT. */
#ifndef SEEP_VISION_GRADIENT_HISTOGRAM_H
#define SEEP_VISION_GRADIENT_HISTOGRAM_H

#include "vision/plane.h"

struct cell_grid {
    int64_t across, down; /* in cells; the grid is centred on the picture */
    double width, height; /* of a cell, in pixels */
    int64_t bins;
    bool full_circle; /* tell dark-to-light from light-to-dark */
};

/*
 * Write down x across x bins floats. Fails only for want of memory.
 * Each pixel's gradient, by central differences with the edges repeated, shares its length linearly between the two
 * nearest directions and the four nearest cells. Bin 0 points right, and bins turn towards
 * the bottom of the picture. O(pixels).
 */
bool cell_histograms(const struct plane *plane, const struct cell_grid *grid, float *cells, struct error *error);

double histogram_length(const float *values, int64_t count);
void histogram_divide(float *values, int64_t count, double divisor);

#endif
