/* Records as files for other programs. seep-unpack(1) gives the layouts. A failed write shows in ferror(out). */
#ifndef SEEP_EXPORT_EXPORT_H
#define SEEP_EXPORT_EXPORT_H

#include "matrix/fit.h"
#include "matrix/graph.h"
#include "matrix/images.h"
#include "matrix/scores.h"

#include <stdio.h>

enum export_format { EXPORT_CSV, EXPORT_TSV, EXPORT_NPY, EXPORT_MTX, EXPORT_EDGES };

struct export
{
    FILE *out;
    enum export_format format;
    const struct names *ids;     /* of the rows; NULL if they are numbered */
    const struct names *columns; /* of a matrix; may be NULL */
    int64_t rows_before;         /* for predictions that continue a table: it has its header, and so many rows */
};

/* Each fails before it has written anything if the format does not suit the record. `columns` may be NULL. */
bool export_matrix(const struct export *to, const struct matrix *m, const struct names *columns, struct error *error);
bool export_images(const struct export *to, const struct images *images, struct error *error);
bool export_graph(const struct export *to, const struct graph *g, struct error *error);
bool export_scores(const struct export *to, const struct scores *f, struct error *error);
bool export_labels(const struct export *to, const struct labels *y, struct error *error);
bool export_names(const struct export *to, const struct names *names, struct error *error);
bool export_fit(const struct export *to, const struct fit *fit, struct error *error);

struct prediction_options {
    double min_confidence;
    bool with_scores;
};

struct prediction {
    int32_t label;
    double confidence;
    const char *source;
};

/* i runs over the rows of all trials, and y may be NULL. */
struct prediction prediction_of(const struct scores *f, const struct labels *y, int64_t i, double min_confidence);

/* y holds the given labels, and may be NULL. */
bool export_predictions(const struct export *to, const struct scores *f, const struct labels *y,
                        const struct prediction_options *how, struct error *error);

#endif
