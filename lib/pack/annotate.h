/* What the options add to the rows: ids, a graph, labels and the truth. */
#ifndef SEEP_PACK_ANNOTATE_H
#define SEEP_PACK_ANNOTATE_H

#include "pack/label_file.h"

/* Start from {0}. */
struct annotations {
    struct label_files labels, truth;
    /* Borrowed from a stream that is being amended, or NULL. */
    const struct labels *saved_y; /* to add to */
    const struct labels *saved_asked;
    const struct matrix *saved_x;
    const struct names *saved_skipped;
};

/* Load the label files. It must be freed even if this fails. */
bool annotations_open(struct annotations *a, const struct pack_options *how, struct error *error);
void annotations_free(struct annotations *a);

/* Will the data set get a record `asked`? */
bool annotations_make_asked(const struct annotations *a, const struct pack_options *how);

/* If there are no rows yet, the ids or the graph define them. */
bool dataset_annotate(struct dataset *data, struct annotations *a, const struct pack_options *how, struct error *error);

#endif
