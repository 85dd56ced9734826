/* Alpha compositing (Porter and Duff, 1984). */
#ifndef SEEP_PICTURE_ALPHA_H
#define SEEP_PICTURE_ALPHA_H

#include "picture/picture.h"

/*
 * Lay a uint8 or uint16 picture, whose last channel is alpha, over white, and drop that channel. One that is light
 * wherever it is solid would vanish there, and is laid over black. O(pixels).
 */
void picture_flatten(struct picture *picture, bool is_premultiplied);

#endif
