/* A joint histogram of hue, saturation and value (Swain and Ballard, 1991), with soft bins. */
#ifndef SEEP_VISION_COLOUR_HISTOGRAM_H
#define SEEP_VISION_COLOUR_HISTOGRAM_H

#include "vision/descriptor.h"

enum { COLOUR_MOST_HUES = 360, COLOUR_MOST_LEVELS = 32 };

struct colour_options {
    int64_t hues;
    int64_t levels; /* of saturation, the first of which is grey, and of value */
};

struct colour_options colour_defaults(void);

/* The cube roots of the pixels' shares: a bin for each value of grey, then for each saturation, hue and value. */
extern const struct descriptor colour_descriptor;

#endif
