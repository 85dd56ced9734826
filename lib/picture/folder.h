/* Folders of pictures, and the listing of folders of text files. */
#ifndef SEEP_PICTURE_FOLDER_H
#define SEEP_PICTURE_FOLDER_H

#include "picture/picture_file.h"

/* Start from {0}. The caller takes or frees each part, even after a failure. */
struct folder {
    bool of_texts;           /* list .txt files instead of pictures */
    struct names paths;      /* the ids: the folder as it was given, then the path within it */
    struct names subfolders; /* the name of the folder that holds each image; "" at the top */

    /* A row for each path that could be read. */
    int64_t *sound;       /* its place in paths */
    struct names files;   /* see picture_file.h */
    struct images images; /* none if the pixels stay in the files */
};

struct folder_options {
    struct picture_size resize;      /* or zero */
    int64_t embed;                   /* keep the pixels only if no picture takes more bytes, and all fit in memory */
    const struct picture_file *like; /* the channels and type to give every picture, or NULL */
    bool skips_bad;
};

/* Is this a folder, or a single file that is named like an image? */
bool folder_recognise(const char *path);

/* The files at or under path. Adds to the counts, and passes over what cannot be read. */
struct folder_census {
    int64_t pictures, texts;
};
void folder_count(char *path, struct folder_census *census);

/* Once each bad file has been named: fail, unless they are to be skipped and some are sound. noun is singular. */
bool folder_judge_faults(int64_t count, int64_t sound, const char *noun, bool skips_bad, struct error *error);

/* Most of these are TIFF files whose first page is only a preview. */
bool folder_is_camera_raw(const char *name);

/* Add the images at or under path to `paths` and `subfolders`, in natural order. Other files get a notice. */
bool folder_list(struct folder *folder, const char *path, struct error *error);

/*
 * Decode all that are listed, on all cores. If some are in colour, or have 16 bits, the others are made so too.
 * Each file that cannot be read gets a notice, and is then fatal unless the options skip it.
 */
bool folder_load(struct folder *folder, const struct folder_options *how, struct error *error);

/*
 * A label for each listed image: its subfolder, or "" at the top. If none is in a subfolder, the classes' own folders
 * or files were given, and the label is the folder in its path. Fails if that is the same for all.
 */
bool folder_labels(const struct folder *folder, struct names *labels, struct error *error);

#endif
