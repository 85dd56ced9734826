/*
 * Choose the pipeline for a stream, from a sample of its rows and the number of classes. seep-tune(1) gives the rules.
 */
#ifndef SEEP_TUNE_TUNE_H
#define SEEP_TUNE_TUNE_H

#include "matrix/images.h"

enum features { FEATURES_AUTO, FEATURES_HOG, FEATURES_RAW };

/* In the order of enum features, and ending with NULL. */
extern const char *const features_names[];

/* What to tune on: vectors or pictures; or neither, to keep the stream's graph. */
struct tuning {
    int64_t rows;
    int64_t classes; /* 0 before there are any labels */
    const struct matrix *vectors;
    const struct images *pictures;
    const struct names *ids; /* for messages; may be NULL */
    bool is_code;            /* the vectors are Z, and are taken as they are */
    bool has_categories;     /* some columns are one-hot */
    bool only_bridges;       /* the stream has a graph to keep, but it is in pieces */
    enum features features;
};

/*
 * Put the commands in `line`, as plan_spell does, and tell the user what the rows were taken for.
 * The cost does not grow with the rows once there are a few thousand.
 */
bool tune(const struct tuning *job, struct buffer *line, struct error *error);

#endif
