/* A camera stores the pixels as its sensor lay, and an EXIF tag that says how to turn them. */
#ifndef SEEP_PICTURE_ORIENTATION_H
#define SEEP_PICTURE_ORIENTATION_H

#include "picture/picture.h"

/* The tag in a block of EXIF data, which may begin with JPEG's "Exif" header: 1 to 8, or 0 if there is none. */
int exif_orientation(const void *bytes, int64_t size);

/* The sides change places for a quarter turn. */
struct picture_size oriented_size(struct picture_size size, int orientation);

/* Turn and mirror the picture upright. A code other than 2 to 8 changes nothing. O(pixels). */
bool picture_orient(struct picture *picture, int orientation, struct error *error);

#endif
