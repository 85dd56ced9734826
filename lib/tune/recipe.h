/* The usual way from one view to a graph: scale it, code it, find the neighbours and weigh them. */
#ifndef SEEP_TUNE_RECIPE_H
#define SEEP_TUNE_RECIPE_H

#include "code/scaling.h"
#include "code/spectral.h"
#include "knn/knn.h"
#include "knn/reweight.h"
#include "tune/tuning.h"

struct recipe {
    const char *finding; /* what the rows were taken for, in words */
    const char *from;    /* the view; NULL for the stream's vectors */
    const char *to;      /* where it goes once it is scaled; NULL to replace it. Z is only for unit length */
    struct scaling scaling;
    struct spectral_options code; /* none if its rank is 0 */
    enum metric metric;
    int64_t neighbours; /* or 0 for the usual number */
};

/* The neighbours and their weights for so many rows. */
struct knn_options usual_neighbours(int64_t rows, enum metric metric);
struct reweight_options usual_weights(const struct knn_options *knn, int64_t rows);

/* Add the `normalize` that does this, if it is anything, to a view or with NULL to the stream's vectors. */
void add_scaling_stage(const struct scaling *how, const char *from, const char *to, struct plan *plan);

/* Add the recipe's stages and the learners on its graph and last view, and tell the user its finding. `is_sparse` is
 * said of the view. */
void recipe_add_stages(const struct recipe *recipe, const struct tuning *job, bool is_sparse, struct plan *plan);

#endif
