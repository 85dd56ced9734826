/* Puts new rows through the steps that made a saved run's vectors. */
#ifndef SEEP_EXTEND_REPLAY_H
#define SEEP_EXTEND_REPLAY_H

#include "matrix/fit.h"
#include "matrix/images.h"

/* Rows as pack left them: one of the two is empty. */
struct packed {
    struct matrix *x;
    struct images *pictures;
};

/*
 * Leave in rows.x what the record named `target` would hold for these rows. The step by which pack read the file is
 * passed over, as `pack --like` replays it. fit may be NULL. Fails on a step that this version does not know.
 */
bool fit_replay(const struct fit *fit, const char *target, struct packed rows, struct error *error);

/* Whether a fit, which may be NULL, has a descriptor, so that images are not compared pixel by pixel. */
bool fit_describes_images(const struct fit *fit);

#endif
