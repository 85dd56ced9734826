/* Many columns of counts, such as words in documents. */
#include "base/numbers.h"
#include "tune/learners.h"
#include "tune/rank_search.h"

/* The sample cannot show that no other row has a number of which there is no logarithm. */
static bool has_negatives(const struct matrix *x)
{
    enum { CHUNK = 4096 };
    double values[CHUNK];
    bool found = false;
    for (int64_t first = 0; !found && first < matrix_entries(x); first += CHUNK) {
        const int64_t count = min64(CHUNK, matrix_entries(x) - first);
        elements_to_f64(x->type, element_at(x->type, x->values, first), count, values);
        for (int64_t k = 0; k < count; k++)
            found |= values[k] < 0;
    }
    return found;
}

static bool recognises(const struct tuning *job)
{
    const struct column_profile *profile = &job->profile;
    /* Counts that were scaled for depth have fractions, but keep their long tail. */
    const bool looks_so = profile->zeros > MOSTLY_ZERO ? !profile->has_fractions || profile->largest > 100
                                                       : !profile->has_fractions && profile->disparity > OTHER_UNITS;
    return tuning_is_wide(job) && looks_so && !job->has_categories && !job->has_embeddings &&
           !has_negatives(job->vectors);
}

static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    const struct recipe logs = {.finding = "counts", .to = "terms", .scaling = {.log = true, .unit = true}};
    const struct recipe tf_idf = {.finding = "sparse counts", .to = "terms", .scaling = {.tf_idf = true, .unit = true}};
    const bool is_sparse = job->profile.zeros > MOSTLY_ZERO;
    /* tf-idf silences a column that is never zero, which suits words and may not suit genes. */
    const struct recipe *rival = is_sparse && job->profile.zeros < 0.9 ? &logs : NULL;
    struct recipe recipe = is_sparse ? tf_idf : logs;
    if (!tuning_check_vectors(job, error) || !rank_search_keeping_level(job, &recipe, rival, error))
        return false;
    recipe_add_stages(&recipe, job, matrix_is_sparse(job->vectors), plan);
    if (recipe.to)
        add_learners(LINEAR_LEARNERS, recipe.to, plan);
    add_column_learners(job, LINEAR_LEARNERS | SELF_TRAINING_LEARNERS | TREE_LEARNERS, plan);
    return true;
}

const struct kind counts_kind = {recognises, add_stages};
