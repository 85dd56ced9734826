/* A descriptor's recorded step gives, bit for bit, what its options gave. */
#include "base/random.h"
#include "check.h"
#include "vision/bag.h"
#include "vision/colour_histogram.h"
#include "vision/dxdy.h"
#include "vision/hog.h"
#include "vision/lbp.h"
#include "vision/patch_covariance.h"
#include "vision/replay.h"
#include "vision/sift.h"

static struct error error;

static struct matrix noise(int64_t rows, int64_t columns)
{
    struct matrix m;
    struct random random = random_substream(1, rows);
    CHECK_OK(matrix_dense(&m, rows, columns, ELEMENT_F32, &error));
    for (int64_t i = 0; i < rows * columns; i++)
        ((float *)m.values)[i] = (float)(255 * random_uniform(&random));
    return m;
}

/* Three arrays of 20 x 24 serve as pictures, as lists of patches, and as the rows of X. */
static void check_replay(const struct descriptor *descriptor, const void *options)
{
    struct matrix x = noise(3, 480);
    struct images pictures = {0}, expected;
    struct fit fit = {0};
    int64_t bad;
    CHECK_OK(pictures_from_rows(&x, 0, x.rows, 24, &pictures, &error));
    CHECK_OK(describe_pictures(descriptor, options, &pictures, &expected, &bad, &error));
    CHECK_OK(descriptor->record(options, &fit, &error));
    CHECK(vision_knows_step(fit.steps));
    CHECK_OK(vision_replay(fit.steps, &pictures, &x, &error));

    bool gives_patches = descriptor == &sift_descriptor;
    CHECK((gives_patches ? pictures.value_count : matrix_entries(&x)) == expected.value_count);
    CHECK(memcmp(gives_patches ? pictures.values : x.values, expected.values,
                 (size_t)expected.value_count * sizeof(float)) == 0);
    fit.steps->count--;
    CHECK_FAILS(vision_replay(fit.steps, &pictures, &x, &error), "is corrupt");

    fit_free(&fit);
    images_free(&expected);
    images_free(&pictures);
    matrix_free(&x);
}

int main(void)
{
    check_replay(&hog_descriptor, &(struct hog_options){.grid = {3, 4}, .bins = 5, .is_unsigned = true});
    check_replay(&hog_descriptor, &(struct hog_options){.grid = {2, 2}, .bins = 9, .in_blocks = true, .width = 24});
    check_replay(&dxdy_descriptor, &(struct dxdy_options){.bins = 5, .range = 7});
    check_replay(&sift_descriptor, &(struct sift_options){.patch = 8, .step = 6});
    check_replay(&colour_descriptor, &(struct colour_options){.hues = 5, .levels = 3});
    check_replay(&lbp_descriptor, &(struct scale_options){3});
    check_replay(&covariance_descriptor, &(struct scale_options){2});
    struct matrix words = noise(6, 24);
    check_replay(&bag_descriptor, &(struct bag_options){.assignment = ASSIGN_HARD, .words = words});
    check_replay(&bag_descriptor, &(struct bag_options){.assignment = ASSIGN_KERNEL, .sigma = 200, .words = words});
    check_replay(&bag_descriptor, &(struct bag_options){.assignment = ASSIGN_SIS, .penalty = 0.2, .words = words});
    matrix_free(&words);
    return 0;
}
