/* Columns in units of their own. */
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
    /* The range leaves a column with a long tail less say, but beside measurements it gives a yes or no too much. */
    const bool is_mixed =
        job->has_embeddings || (job->profile.two_valued > 0 && job->profile.two_valued < job->profile.columns);
    struct recipe recipe = {.finding = "a table",
                            .scaling = {.robust = true, .range = !is_mixed, .blocks = job->blocks}};
    /* A code would whiten the columns of a few large blocks, and so undo their weights. */
    if (tuning_is_wide(job) && (job->blocks.count == 0 || job->blocks.count >= WIDE))
        return rank_search_add_stages(job, recipe, NULL, plan, error);
    recipe.metric = METRIC_EUCLIDEAN;
    recipe_add_stages(&recipe, job, matrix_is_sparse(job->vectors), plan);
    return true;
}

const struct kind table_kind = {recognises, add_stages};
