/* Put new pictures through the descriptors that a fit has recorded. */
#ifndef SEEP_VISION_REPLAY_H
#define SEEP_VISION_REPLAY_H

#include "matrix/fit.h"
#include "matrix/images.h"

/* Was this step made by a descriptor? */
bool vision_knows_step(const struct fit_step *step);

/* Is it one that needs no more than REDUCED_PICTURE pixels of a picture? */
bool vision_step_shrinks(const struct fit_step *step);

/*
 * Apply the step to the record step->from, which is `pictures` if it is image or patch and `x` if it is X, and leave
 * step->to in its place likewise. What was there before is freed.
 */
bool vision_replay(const struct fit_step *step, struct images *pictures, struct matrix *x, struct error *error);

#endif
