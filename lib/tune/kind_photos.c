/* Pictures in colour, or too large to line up pixel by pixel: their colours, texture, patches and layout together. */
#include "base/numbers.h"
#include "tune/learners.h"
#include "tune/picture_sample.h"

#include <math.h>

enum {
    INSPECTED = 16,  /* pictures, which tell what the rest are like */
    LEAST_RANK = 32, /* accuracy is level from about 20 to 50, so no search is worth decoding the photos again */
    MOST_RANK = 160,
    ROWS_A_RANK = 10, /* whitening as many directions as there are rows would put all equally far apart */
};

/* A picture is in colour if its pixels' mean chroma is this share of its greatest value. JPEG's errors are less. */
static const double LEAST_CHROMA = 0.02;

static bool is_in_colour(const struct picture *picture)
{
    const int64_t channels = picture->shape.channels, pixels = (int64_t)picture->shape.width * picture->shape.height;
    double chroma = 0, peak = 0;
    for (int64_t i = 0; (channels == 3 || channels == 4) && i < pixels; i++) {
        double rgb[3];
        elements_to_f64(picture->type, element_at(picture->type, picture->values, i * channels), 3, rgb);
        const double most = fmax(rgb[0], fmax(rgb[1], rgb[2]));
        chroma += most - fmin(rgb[0], fmin(rgb[1], rgb[2]));
        peak = fmax(peak, most);
    }
    return chroma > LEAST_CHROMA * peak * (double)pixels;
}

/* How many of the inspected pictures are each of these. */
struct picture_counts {
    int64_t all, coloured, large;
};

static bool inspect(const struct tuning *job, struct picture_counts *counts, struct error *error)
{
    struct images sample;
    *counts = (struct picture_counts){.all = min64(job->sample_size, INSPECTED)};
    const bool ok = take_picture_sample(job, counts->all, true, &sample, error);
    for (int64_t i = 0; ok && i < sample.count; i++) {
        const struct picture picture = images_view(&sample, i);
        counts->coloured += is_in_colour(&picture);
        counts->large += (int64_t)picture.shape.width * picture.shape.height > MOST_PIXELS;
    }
    images_free(&sample);
    return ok;
}

static bool recognises(const struct tuning *job)
{
    struct picture_counts counts;
    struct error left_to_the_next_kind;
    return tuning_has_pictures(job) && job->options.features == FEATURES_AUTO &&
           inspect(job, &counts, &left_to_the_next_kind) && 2 * max64(counts.coloured, counts.large) >= counts.all;
}

/* The patches hold a little of all the others and do best alone, so they have the most weight. */
static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    struct picture_counts counts;
    if (!tuning_has_pictures(job))
        return FAIL(error, "--kind photos needs a folder or a stack of images");
    if (!inspect(job, &counts, error))
        return false;
    /* Joined, a histogram of greys alone would give the exposure as much say as colour has. */
    const bool has_colour = 4 * counts.coloured >= counts.all;
    if (has_colour)
        plan_add(plan, "colour-histogram --to colour");
    plan_add(plan, "lbp --to texture");
    plan_add(plan, "patch-covariance --to patches");
    plan_add(plan, "hog --grid 4");
    plan_add(plan, "normalize --unit --from X");
    plan_add(plan, "join-views --from %stexture=0.5,patches=2,X=0.5", has_colour ? "colour," : "");

    const int64_t rank = min64(min64(max64(LEAST_RANK, 2 * job->classes), MOST_RANK), job->rows / ROWS_A_RANK + 2);
    const struct recipe recipe = {.finding = has_colour ? "photos, compared by their colours, texture and gradients"
                                                        : "photos, compared by their texture and gradients",
                                  .from = "Z",
                                  .code = {.rank = rank, .taper = 4 * rank, .seed = 1},
                                  .metric = METRIC_COSINE};
    recipe_add_stages(&recipe, job, false, plan);
    if (has_colour)
        add_learners(KERNEL_LEARNERS, "colour", plan);
    add_learners(KERNEL_LEARNERS, "texture", plan);
    add_learners(LINEAR_LEARNERS | KERNEL_LEARNERS, "patches", plan);
    add_learners(KERNEL_LEARNERS, "X", plan);
    return true;
}

const struct kind photos_kind = {recognises, add_stages};
