/* Folders of PNG, JPEG and PGM images. */
#ifndef SEEP_PICTURE_FOLDER_H
#define SEEP_PICTURE_FOLDER_H

#include "picture/picture.h"

/* Start from {0}. */
struct folder {
    struct images images;
    struct names paths;      /* the ids: the folder as it was given, then the path within it */
    struct names subfolders; /* the name of the folder that holds each image; "" at the top */
};

/* Is this a folder, or a single file that is named like an image? */
bool folder_recognise(const char *path);

/* Add the images at or under path to `paths` and `subfolders`, in natural order. Other files get a notice. */
bool folder_list(struct folder *folder, const char *path, struct error *error);

/*
 * Decode all that are listed, on all cores, resampling each unless resize is zero.
 * If some are in colour, or have 16 bits, the others are made so too.
 */
bool folder_load(struct folder *folder, struct picture_size resize, struct error *error);

/*
 * A label for each listed image: its subfolder, or "" at the top. If none is in a subfolder, the classes' own folders
 * or files were given, and the label is the folder in its path. Fails if that is the same for all.
 */
bool folder_labels(const struct folder *folder, struct names *labels, struct error *error);

void folder_free(struct folder *folder);

#endif
