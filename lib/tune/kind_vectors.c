/* Rows whose geometry is given: by a graph, or as codes, coordinates or embeddings. */
#include "tune/learners.h"
#include "tune/rank_search.h"

static bool is_graph(const struct tuning *job)
{
    return job->keeps_graph;
}

static bool keep_graph(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (!job->keeps_graph)
        return FAIL(error, "--kind graph needs a graph; give one with --graph");
    if (job->learners) {
        add_recorded_learners(job->learners, plan);
        return true;
    }
    add_graph_learners("W", plan);
    if (job->vectors)
        add_column_learners(job, CODE_LEARNERS | TREE_LEARNERS, plan);
    return true;
}

const struct kind graph_kind = {is_graph, keep_graph};

static bool add_as_they_are(const struct tuning *job, struct recipe recipe, struct plan *plan, struct error *error)
{
    if (!tuning_check_vectors(job, error))
        return false;
    recipe_add_stages(&recipe, job, matrix_is_sparse(job->vectors), plan);
    add_column_learners(job, job->is_code ? LINEAR_LEARNERS : TABLE_LEARNERS, plan);
    return true;
}

static bool are_codes(const struct tuning *job)
{
    return job->is_code;
}

static bool add_codes(const struct tuning *job, struct plan *plan, struct error *error)
{
    return add_as_they_are(job, (struct recipe){.finding = "codes", .metric = METRIC_COSINE}, plan, error);
}

const struct kind codes_kind = {are_codes, add_codes};

static bool are_coordinates(const struct tuning *job)
{
    const struct column_profile *profile = &job->profile;
    const bool are_points = profile->columns <= 3 && profile->disparity < 3;
    /* Centred columns have been prepared already: principal components, say, whose scales matter. */
    const bool is_prepared = profile->is_centred && profile->disparity < OTHER_UNITS;
    return job->vectors && !tuning_is_wide(job) && !job->has_embeddings && !job->has_categories &&
           (are_points || is_prepared);
}

static bool add_coordinates(const struct tuning *job, struct plan *plan, struct error *error)
{
    return add_as_they_are(job, (struct recipe){.finding = "coordinates", .metric = METRIC_EUCLIDEAN}, plan, error);
}

const struct kind coordinates_kind = {are_coordinates, add_coordinates};

static bool are_vectors(const struct tuning *job)
{
    return job->vectors;
}

static bool add_vectors(const struct tuning *job, struct plan *plan, struct error *error)
{
    struct recipe recipe = {.finding = "vectors", .to = "Z", .scaling.unit = true};
    if (!tuning_check_vectors(job, error) || !rank_search_keeping_level(job, &recipe, NULL, error))
        return false;
    recipe_add_stages(&recipe, job, matrix_is_sparse(job->vectors), plan);
    add_column_learners(job, LINEAR_LEARNERS | KERNEL_LEARNERS | TREE_LEARNERS, plan);
    return true;
}

const struct kind vectors_kind = {are_vectors, add_vectors};
