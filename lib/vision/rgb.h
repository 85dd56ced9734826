/* The common start of the descriptors of photos: a small picture in red, green and blue from 0 to 1. */
#ifndef SEEP_VISION_RGB_H
#define SEEP_VISION_RGB_H

#include "picture/picture.h"

/* Photos are described at this many pixels, so that the camera's resolution changes nothing and grain is averaged. */
enum { PHOTO_PIXELS = 160 * 160 };

/*
 * Three float32 channels, shrunk to PHOTO_PIXELS if there are more. Three or four channels begin with RGB, and any
 * other number are averaged. uint8 and uint16 have their own white; other types are stretched so that the picture's
 * range, with zero, fills 0 to 1. The caller frees the values, even after a failure. O(pixels).
 */
bool rgb_from_picture(const struct picture *in, struct picture *out, struct error *error);

/* Divide by the greatest value, so that exposure does not matter, nor how many of 16 bits a camera uses. */
void rgb_scale_to_peak(struct picture *rgb);

#endif
