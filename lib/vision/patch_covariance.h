/*
 * Second-order pooling (Carreira, Caseiro, Batista and Sminchisescu, 2012): a picture as the mean and covariance of its
 * patches' gradients, colours and places. It does the work of a bag of words, and needs no codebook.
 */
#ifndef SEEP_VISION_PATCH_COVARIANCE_H
#define SEEP_VISION_PATCH_COVARIANCE_H

#include "vision/descriptor.h"

enum { COVARIANCE_SCALES = 3 }; /* by default; the options are a struct scale_options */

/* The upper triangle of the covariance's fourth root, then the mean. seep-patch-covariance(1) has the formulas. */
extern const struct descriptor covariance_descriptor;

#endif
