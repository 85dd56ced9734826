/* What tune knows of a stream, and what a kind of data is. */
#ifndef SEEP_TUNE_TUNING_H
#define SEEP_TUNE_TUNING_H

#include "matrix/fit.h"
#include "matrix/images.h"
#include "table/column_step.h"
#include "tune/column_profile.h"
#include "tune/kinds.h"
#include "tune/plan.h"

enum {
    SAMPLE_ROWS = 2000,
    WIDE = 50, /* columns */
};

/* What is known of a stream. A record that it lacks, or that is not needed, is NULL. */
struct tuning {
    struct tune_options options;
    int64_t rows;
    int64_t classes;              /* 0 before there are any labels */
    const struct matrix *vectors; /* Z or X */
    const struct images *pictures;
    const struct names *picture_files; /* in their place, if pack left them in their files */
    bool has_other_vectors;            /* the stream has X or Z, and the pictures are wanted all the same */
    const struct names *text, *ids, *columns;
    const struct fit *fit;
    bool is_code;         /* the vectors are Z */
    bool has_copies;      /* the work is to be done on the distinct rows, and `rows` counts only those */
    bool keeps_graph;     /* W is there, and no view is to be made */
    bool has_given_graph; /* W came from the user, and the features are to be used beside it */
    const char *vectors_name;
    const struct names *learners; /* those that an earlier pool recorded */

    /* The rest is filled in by tune, before any kind sees it. */
    struct source_blocks blocks;                   /* none unless the vectors came from a table */
    bool has_categories, has_embeddings;           /* among them; a lone embedding is only vectors */
    int64_t sample_rows[SAMPLE_ROWS], sample_size; /* ascending */
    struct matrix sample;                          /* those rows of the vectors */
    struct column_profile profile;                 /* of the sample */
    int64_t picture_width;                         /* if the sample's rows look like pictures, or else 0 */
};

struct kind {
    bool (*recognises)(const struct tuning *job);
    /*
     * Add the stages that make the views and the graph, and their learners; and tell the user what the rows were taken
     * for. After --kind it is called on rows that it did not recognise, and fails if they cannot be of this kind.
     */
    bool (*add_stages)(const struct tuning *job, struct plan *plan, struct error *error);
};

#define DECLARE_KIND(name) extern const struct kind name##_kind;
EACH_KIND(DECLARE_KIND)

/* For a kind: fails unless the stream has vectors. */
bool tuning_check_vectors(const struct tuning *job, struct error *error);

/* Whether there are columns enough to compress. In fewer, a row's length is information too. */
bool tuning_is_wide(const struct tuning *job);

#endif
