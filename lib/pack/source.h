/* A FILE or FILE:NAME from the command line, and what kind of thing it holds. */
#ifndef SEEP_PACK_SOURCE_H
#define SEEP_PACK_SOURCE_H

#include "array/array.h"

enum source_kind { SOURCE_UNREAD, SOURCE_STREAM, SOURCE_IMAGES, SOURCE_CELLS, SOURCE_ARRAY, SOURCE_TEXT };

struct source {
    enum source_kind kind;
    char *path;
    const char *member; /* the NAME, or NULL */
    struct input in;    /* only its opening until it is loaded */
    int fd;
    int64_t lines_left_out; /* after the header, if this is a later batch of its file */
    bool is_annotation;     /* labels, ids, sizes or a graph, and not features */
};

/* Read just enough to tell a stream or a folder from the rest. The source must be freed even if this fails. */
bool source_open(const char *word, struct source *source, struct error *error);

/* Read it all, unless it is a folder or an HDF5 file, and decode text. JSON and .xlsx become CSV. Fails on a stream. */
bool source_load(struct source *source, const char *encoding, struct error *error);

/* Both, for a file that must be an array or text. */
bool source_read(const char *word, const char *encoding, struct source *source, struct error *error);

/* Take the array out of a loaded source. */
bool source_array(struct source *source, enum array_role role, bool transpose, struct array *out, struct error *error);

void source_free(struct source *source);

#endif
