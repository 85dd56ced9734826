/* A picture as a PNG that a browser can show, shrunk to about so many pixels if it has more. */
#ifndef SEEP_PICTURE_THUMBNAIL_H
#define SEEP_PICTURE_THUMBNAIL_H

#include "picture/picture_file.h"

/* Grey or RGB, of any type. Values other than uint8 are stretched from black to white. */
bool thumbnail_of_picture(const struct picture *picture, int64_t pixels, struct buffer *png, struct error *error);

/* Fails, naming the file, if it has moved or changed. */
bool thumbnail_of_file(const struct picture_file *file, int64_t pixels, struct buffer *png, struct error *error);

#endif
