/* A grey picture in floats, and the filters that the descriptors share. */
#ifndef SEEP_VISION_PLANE_H
#define SEEP_VISION_PLANE_H

#include "picture/picture.h"

#define PLANE_MOST_SIGMA 4

struct plane {
    int64_t width, height;
    float *pixels; /* row by row */
};

/* The Gaussian itself, or its derivative along one axis. */
enum derivative { DERIVATIVE_NONE, DERIVATIVE_X, DERIVATIVE_Y };

/* These take time in proportion to the pixels. The caller frees the planes, even after a failure. */

/*
 * Brightness: by ITU-R BT.601 for RGB and RGBA, and otherwise the mean of the channels. uint16 is brought to the range
 * of uint8. Fails on a value so large that its square would overflow.
 */
bool plane_from_picture(const struct picture *picture, struct plane *out, struct error *error);

bool plane_resize(struct plane *plane, struct picture_size size, struct error *error);

/* Convolve with a Gaussian cut off at four deviations, reflecting the picture at its edges. */
bool plane_gaussian(const struct plane *in, double sigma, enum derivative derivative, struct plane *out,
                    struct error *error);

/* Divide by the greatest magnitude, so that exposure and element type do not matter. */
void plane_scale_to_peak(struct plane *plane);

void plane_free(struct plane *plane);

#endif
