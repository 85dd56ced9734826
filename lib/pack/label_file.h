/* Files of labels, in any of the forms of seep-formats(5). */
#ifndef SEEP_PACK_LABEL_FILE_H
#define SEEP_PACK_LABEL_FILE_H

#include "pack/labeller.h"

/* Start from {0}. */
struct label_files {
    struct source *sources;
    int64_t count;
    bool tell_asked;  /* one of them says how its rows were asked */
    bool has_foreign; /* one of them is not from seep, so that its numbering may be another */
};

/* Load the files, and look at their headers. They must be freed even if this fails. */
bool label_files_open(struct label_files *files, const struct names *paths, const char *encoding, struct error *error);

/* Give their answers to the labeller, in order. */
bool label_files_read(struct label_files *files, struct labeller *l, struct error *error);

void label_files_free(struct label_files *files);

#endif
