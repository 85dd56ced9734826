/* The page's own files, read once at the start, so that no request ever names a path. Start from {0}. */
#ifndef SEEP_REVIEW_ASSETS_H
#define SEEP_REVIEW_ASSETS_H

#include "matrix/names.h"

struct assets {
    struct names names, texts;
};

/* They are found from the running program: under share/seep when installed, or else in the build folder. */
bool assets_load(struct assets *assets, struct error *error);

/* A file's text and media type, or NULL. */
const char *assets_find(const struct assets *assets, const char *name, const char **type);

void assets_free(struct assets *assets);

#endif
