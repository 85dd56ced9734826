#include "vision/replay.h"

#include "base/numbers.h"
#include "vision/bag.h"
#include "vision/colour_histogram.h"
#include "vision/dxdy.h"
#include "vision/hog.h"
#include "vision/lbp.h"
#include "vision/patch_covariance.h"
#include "vision/sift.h"

#include <string.h>

union any_options {
    struct bag_options bag; /* the largest, so that {0} clears them all */
    struct hog_options hog;
    struct dxdy_options dxdy;
    struct sift_options sift;
    struct colour_options colour;
    struct scale_options scales;
};

static const struct descriptor *find_descriptor(const struct fit_step *step)
{
    const struct descriptor *all[] = {&hog_descriptor,    &dxdy_descriptor, &sift_descriptor,      &bag_descriptor,
                                      &colour_descriptor, &lbp_descriptor,  &covariance_descriptor};
    for (int64_t i = 0; i < COUNT_OF(all); i++)
        if (strcmp(all[i]->name, step->kind) == 0)
            return all[i];
    return NULL;
}

bool vision_knows_step(const struct fit_step *step)
{
    return find_descriptor(step) != NULL;
}

static bool apply(const struct descriptor *descriptor, const void *options, struct images *pictures, struct matrix *x,
                  struct error *error)
{
    struct images described;
    int64_t bad;
    bool ok = describe_pictures(descriptor, options, pictures, &described, &bad, error);
    images_free(pictures);
    *pictures = described;
    if (ok && strcmp(descriptor->to, "X") == 0) {
        matrix_free(x);
        descriptions_to_matrix(pictures, x);
    }
    return ok || FAIL_IN(error, "row %" PRId64, bad + 1);
}

bool vision_replay(const struct fit_step *step, struct images *pictures, struct matrix *x, struct error *error)
{
    const struct descriptor *descriptor = find_descriptor(step);
    union any_options options = {0};
    bool ok = descriptor->recall(step, &options, error);
    if (ok && descriptor == &hog_descriptor && options.hog.width > 0) {
        images_free(pictures);
        ok = pictures_from_rows(x, 0, x->rows, options.hog.width, pictures, error);
    }
    ok = ok && apply(descriptor, &options, pictures, x, error);
    if (descriptor == &bag_descriptor)
        matrix_free(&options.bag.words);
    return ok;
}

bool vision_step_shrinks(const struct fit_step *step)
{
    const struct descriptor *descriptor = find_descriptor(step);
    union any_options options = {0};
    struct error corrupt;
    return descriptor && descriptor->shrinks && descriptor->recall(step, &options, &corrupt) &&
           descriptor->shrinks(&options);
}
