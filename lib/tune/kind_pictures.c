/* Pictures, in `image` or as rows of pixels. */
#include "tune/learners.h"
#include "tune/picture_sample.h"
#include "tune/rank_search.h"

static const struct recipe by_pixels = {.finding = "pictures, compared by their pixels", .scaling.unit = true};

static bool recognises(const struct tuning *job)
{
    return tuning_has_pictures(job) || job->picture_width || job->options.features == FEATURES_HOG;
}

static bool is_sparse(const struct tuning *job)
{
    return job->vectors && matrix_is_sparse(job->vectors);
}

static void add_pixel_stages(struct recipe recipe, const struct tuning *job, struct plan *plan)
{
    if (job->has_other_vectors) {
        plan_add(plan, "normalize --unit --from image");
        recipe.scaling.unit = false;
    }
    recipe_add_stages(&recipe, job, is_sparse(job), plan);
}

/* Gradients forgive small shifts and changes of contrast. Pixels win where hard shadows make the strongest edges. */
static bool add_gradients_or_pixels(const struct tuning *job, const struct images *sample, struct plan *plan,
                                    struct error *error)
{
    struct matrix gradients = {0}, pixels;
    struct error unequal;
    const bool tries_pixels = pictures_check_uniform(job, &unequal) && job->options.features != FEATURES_HOG &&
                              images_view_as_matrix(sample, NULL, &pixels, &unequal) && pixels.columns <= MOST_PIXELS;
    struct recipe recipe = by_gradients;
    const struct hog_options hog = hog_for_pictures(job, sample);
    const bool ok = describe_sample(job, &hog_descriptor, &hog, sample, &gradients, error) &&
                    rank_search(job, &recipe, &gradients, tries_pixels ? &by_pixels : NULL, &pixels, error);
    if (ok && recipe.finding == by_pixels.finding) {
        add_pixel_stages(recipe, job, plan);
    } else if (ok) {
        plan_add_hog(plan, &hog);
        recipe_add_stages(&recipe, job, is_sparse(job), plan);
        add_learners(LINEAR_LEARNERS | KERNEL_LEARNERS, "X", plan);
    }
    matrix_free(&gradients);
    return ok;
}

static bool add_pixels(const struct tuning *job, const struct matrix *pixels, struct plan *plan, struct error *error)
{
    struct recipe recipe = by_pixels;
    const bool ok = rank_search(job, &recipe, pixels, NULL, NULL, error);
    if (ok)
        add_pixel_stages(recipe, job, plan);
    return ok;
}

static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (!tuning_has_pictures(job) && !job->picture_width)
        return FAIL(
            error, "%s needs pictures, and the rows do not look like any; if they are, run hog --width W on them first",
            job->options.features == FEATURES_HOG ? "--features hog" : "--kind pictures");
    const bool is_raw = job->options.features == FEATURES_RAW;
    if (is_raw && !tuning_has_pictures(job))
        return add_pixels(job, &job->sample, plan, error);
    struct images sample = {0};
    struct matrix pixels;
    const bool ok =
        (!is_raw || pictures_check_uniform(job, error)) &&
        take_picture_sample(job, job->sample_size, !is_raw, &sample, error) &&
        (is_raw ? images_view_as_matrix(&sample, NULL, &pixels, error) && add_pixels(job, &pixels, plan, error)
                : add_gradients_or_pixels(job, &sample, plan, error));
    images_free(&sample);
    return ok;
}

const struct kind pictures_kind = {recognises, add_stages};
