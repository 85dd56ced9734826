/* A file of several named arrays, and the rules for finding the features, labels or graph among them. */
#ifndef SEEP_ARRAY_ARCHIVE_H
#define SEEP_ARRAY_ARCHIVE_H

#include "array/stored.h"

enum { MOST_MEMBERS = 2000 };

struct archive_entry {
    char name[256];
    struct shape shape;
    bool is_text, is_sparse;
    bool is_part;         /* of a sparse matrix that is listed as a whole, so never chosen unless by name */
    bool is_object;       /* of an unknown shape, so it may be what the user is after */
    const char *obstacle; /* what it holds that seep cannot use, or NULL */
    int64_t place;        /* for the reader, to find it again */
};

struct archive {
    struct archive_entry *members;
    int64_t count, capacity;
    void *reader;
    /* The caller frees `out`, even after a failure. */
    bool (*load)(const struct archive *archive, const struct archive_entry *member, struct stored_array *out,
                 struct error *error);
};

/* Append a member under the first `length` bytes of name; free(archive->members) ends them. */
bool archive_add(struct archive *archive, const char *name, int64_t length, struct archive_entry member,
                 struct error *error);

/* The member of that name, or NULL. */
struct archive_entry *archive_find(const struct archive *archive, const char *name);

/* Load what the request names, or else the one array that suits its role. Doubt is an error that lists the choices. */
bool archive_read(const struct archive *archive, const char *file, const struct array_request *request,
                  struct array *out, struct error *error);

#endif
