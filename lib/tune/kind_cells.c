/* Gene expression, from a single-cell file. */
#include "singlecell/assay.h"
#include "tune/recipe.h"

/* The field keeps 50 principal components. Evening out the strongest lets small cell types count beside large ones. */
enum { COMPONENTS = 50, EVENED_COMPONENTS = 10 };

static bool is_prepared(const struct fit *fit)
{
    for (int64_t k = 0; fit && k < fit->count; k++)
        if (fit->steps[k].from[0] && strcmp(fit->steps[k].to, "X") == 0)
            return true;
    return false;
}

/* A map such as UMAP's has too few columns to code, and is taken as any other coordinates are. */
static bool recognises(const struct tuning *job)
{
    return job->vectors && assay_began_fit(job->fit) && job->vectors->columns > EVENED_COMPONENTS;
}

static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (!tuning_check_vectors(job, error))
        return false;
    const bool is_embedding = assay_began_fit(job->fit) && job->fit->steps->words.count == 0;
    const struct recipe recipe = {.finding = is_embedding ? "an embedding of cells" : "cells, compared by their genes",
                                  .code = {.rank = EVENED_COMPONENTS, .taper = COMPONENTS, .seed = 1},
                                  .metric = METRIC_COSINE};
    if (!is_embedding && !is_prepared(job->fit))
        plan_add(plan, "normalize-cells");
    recipe_add_stages(&recipe, job, matrix_is_sparse(job->vectors), plan);
    return true;
}

const struct kind cells_kind = {recognises, add_stages};
