/* Pictures, in `image` or as rows of pixels. */
#include "tune/rank_search.h"
#include "vision/hog.h"

enum {
    GRID_CELLS = 6,
    MOST_PIXELS = 20000, /* larger pictures do not line up pixel by pixel */
};

static const struct recipe by_pixels = {.finding = "pictures, compared by their pixels", .scaling.unit = true};

static bool recognises(const struct tuning *job)
{
    return job->pictures || job->picture_width || job->options.features == FEATURES_HOG;
}

static bool is_sparse(const struct tuning *job)
{
    return job->vectors && matrix_is_sparse(job->vectors);
}

static void add_hog(const struct hog_options *how, struct plan *plan)
{
    plan_add(plan, "hog");
    if (how->width)
        plan_extend(plan, "--width %" PRId64, how->width);
    plan_extend(plan, "--grid %" PRId64 "x%" PRId64 " --bins %" PRId64, how->grid.width, how->grid.height, how->bins);
}

/* Gradients forgive small shifts and changes of contrast. Pixels win where hard shadows make the strongest edges. */
static bool add_gradients_or_pixels(const struct tuning *job, const struct images *sample, struct plan *plan,
                                    struct error *error)
{
    const struct image_shape shape = sample->at[0].shape;
    struct images descriptions = {0};
    struct matrix gradients = {0}, pixels;
    struct error unequal;
    int64_t bad = 0;
    const bool is_uniform = images_view_as_matrix(job->pictures ? job->pictures : sample, NULL, &pixels, &unequal) &&
                            images_view_as_matrix(sample, NULL, &pixels, &unequal);
    const bool tries_pixels = is_uniform && job->options.features != FEATURES_HOG && pixels.columns <= MOST_PIXELS;
    const struct picture_size size = {is_uniform ? shape.width : 1, is_uniform ? shape.height : 1};
    struct recipe recipe = {.finding = "pictures, compared by their gradients", .scaling.unit = true};
    struct hog_options hog = hog_defaults();
    hog.grid = hog_grid_for(size, GRID_CELLS);
    hog.width = job->picture_width;

    struct row_number room;
    bool ok = describe_pictures(&hog_descriptor, &hog, sample, &descriptions, &bad, error) ||
              FAIL_IN(error, "row %s", row_id(job->ids, job->sample_rows[bad], &room));
    if (ok)
        descriptions_to_matrix(&descriptions, &gradients);
    ok = ok && rank_search(job, &recipe, &gradients, tries_pixels ? &by_pixels : NULL, &pixels, error);
    if (ok && recipe.finding != by_pixels.finding)
        add_hog(&hog, plan);
    if (ok)
        recipe_add_stages(&recipe, job, is_sparse(job), plan);
    images_free(&descriptions);
    matrix_free(&gradients);
    return ok;
}

static bool add_pixels(const struct tuning *job, struct plan *plan, struct error *error)
{
    struct recipe recipe = by_pixels;
    struct matrix pixels, sample = {0};
    const bool ok = images_view_as_matrix(job->pictures, job->ids, &pixels, error) &&
                    matrix_take_rows(&pixels, job->sample_rows, job->sample_size, &sample, error) &&
                    rank_search(job, &recipe, &sample, NULL, NULL, error);
    if (ok)
        recipe_add_stages(&recipe, job, false, plan);
    matrix_free(&sample);
    return ok;
}

static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (!job->pictures && !job->picture_width)
        return FAIL(
            error, "%s needs pictures, and the rows do not look like any; if they are, run hog --width W on them first",
            job->options.features == FEATURES_HOG ? "--features hog" : "--kind pictures");
    if (job->options.features == FEATURES_RAW)
        return job->pictures ? add_pixels(job, plan, error) : rank_search_add_stages(job, by_pixels, NULL, plan, error);
    struct images sample = {0};
    const bool ok =
        (job->pictures ? images_take_rows(job->pictures, job->sample_rows, job->sample_size, &sample, error)
                       : pictures_from_rows(&job->sample, 0, job->sample_size, job->picture_width, &sample, error)) &&
        add_gradients_or_pixels(job, &sample, plan, error);
    images_free(&sample);
    return ok;
}

const struct kind pictures_kind = {recognises, add_stages};
