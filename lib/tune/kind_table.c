/* Columns in units of their own. */
#include "tune/learners.h"
#include "tune/rank_search.h"

static bool recognises(const struct tuning *job)
{
    const struct column_profile *profile = &job->profile;
    const bool has_units = profile->zeros <= MOSTLY_ZERO && profile->disparity > OTHER_UNITS && !profile->is_centred;
    return job->vectors && (!tuning_is_wide(job) || job->has_embeddings ||
                            (!matrix_is_sparse(job->vectors) && (has_units || job->has_categories)));
}

static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (!tuning_check_vectors(job, error))
        return false;
    struct recipe recipe = {.finding = "a table", .scaling = {.robust = true, .blocks = job->blocks}};
    /* A code would whiten the columns of a few large blocks, and so undo their weights. */
    if (!tuning_is_wide(job) || (job->blocks.count > 0 && job->blocks.count < WIDE))
        recipe.metric = METRIC_EUCLIDEAN;
    else if (!rank_search(job, &recipe, &job->sample, NULL, NULL, error))
        return false;
    recipe_add_stages(&recipe, job, matrix_is_sparse(job->vectors), plan);
    add_column_learners(job, TABLE_LEARNERS, plan);
    return true;
}

const struct kind table_kind = {recognises, add_stages};
