/* Which columns are features, and which are ids, labels or left out. */
#ifndef SEEP_PACK_COLUMN_ROLES_H
#define SEEP_PACK_COLUMN_ROLES_H

#include "frame/frame.h"
#include "pack/dataset.h"

/* Give roles by the options and the columns' names. */
bool frame_assign_roles(struct frame *f, const struct pack_options *how, struct error *error);

/* Once the frame is filled, check them, give the rest by the values, and report what was guessed. */
bool frame_review_roles(struct frame *f, struct error *error);

#endif
