/* Puts new rows through the steps of a fit, to give the views that a saved run has. */
#ifndef SEEP_VIEWS_REPLAY_H
#define SEEP_VIEWS_REPLAY_H

#include "matrix/fit.h"
#include "stream/bundle.h"

/*
 * `records` holds the rows as pack left them: X, image or text, without parents. Afterwards it holds each record named
 * in `wanted`, which ends with NULL; the others may be gone. Only the steps that those need are run, and never pack's,
 * which `pack --like` replays. fit may be NULL. Fails on a step that this version does not know.
 */
bool fit_replay(const struct fit *fit, const char *const *wanted, struct bundle *records, struct error *error);

/* A matrix among the records. For X or image, when it is not one, the other stands in or the pixels are made into X. */
struct matrix *replay_vectors(struct bundle *records, const char *name, struct error *error);

/* Whether a fit, which may be NULL, has a descriptor, so that images are not compared pixel by pixel. */
bool fit_describes_images(const struct fit *fit);

#endif
