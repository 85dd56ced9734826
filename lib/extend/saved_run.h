/* What extend needs of a stream that a propagator has finished. */
#ifndef SEEP_EXTEND_SAVED_RUN_H
#define SEEP_EXTEND_SAVED_RUN_H

#include "matrix/graph.h"
#include "matrix/images.h"
#include "matrix/scores.h"
#include "views/replay.h"

struct saved_run {
    struct bundle bundle;  /* owns all the rest */
    const struct graph *w; /* of the features, if the run has that beside a given graph */
    const struct labels *y;
    const struct scores *f;
    char vectors_name[NAME_SIZE]; /* the record that W was built from */
    const char *metric_name;      /* NULL if the stream does not say */
    struct matrix vectors;
    const struct fit *fit; /* this and the following may be NULL */
    const struct fit *model;
    const struct names *columns;
    const struct images *pictures;
};

/* Of the features, only the graph's vectors are loaded. Messages name the file. The run can be freed after a failure
 * too. */
bool saved_run_load(struct saved_run *run, const char *path, struct error *error);
void saved_run_free(struct saved_run *run);

/*
 * Turn new rows, held as fit_replay takes them, into the run's views, which `rows` then owns. `fit` and
 * `columns` are the new stream's, or NULL. Fails if the rows are not as pack left them, or if their columns differ
 * from those that the run began with.
 */
bool saved_run_adopt(const struct saved_run *run, const struct fit *fit, const struct names *columns,
                     struct bundle *rows, struct error *error);

#endif
