/* Local binary patterns (Ojala, Pietikainen and Maenpaa, 2002) of sign and magnitude (Guo, Zhang and Zhang, 2010). */
#ifndef SEEP_VISION_LBP_H
#define SEEP_VISION_LBP_H

#include "vision/descriptor.h"

enum { LBP_SCALES = 2 }; /* by default; the options are a struct scale_options */

/* For each scale, the square roots of the shares of the 59 patterns of sign, then of magnitude. O(pixels). */
extern const struct descriptor lbp_descriptor;

#endif
