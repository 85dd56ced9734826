/* What the kinds of pictures share, whether these are in `image`, in their files, or rows of pixels. */
#ifndef SEEP_TUNE_PICTURE_SAMPLE_H
#define SEEP_TUNE_PICTURE_SAMPLE_H

#include "tune/recipe.h"
#include "vision/hog.h"

enum { MOST_PIXELS = 20000 }; /* larger pictures do not line up pixel by pixel */

extern const struct recipe by_gradients;

static inline bool tuning_has_pictures(const struct tuning *job)
{
    return job->pictures || job->picture_files;
}

/* Fails unless all have one shape. It opens no file. */
bool pictures_check_uniform(const struct tuning *job, struct error *error);

/* The pictures of `count` rows, spread evenly over the sample. The caller frees them, even after a failure. */
bool take_picture_sample(const struct tuning *job, int64_t count, bool reduces, struct images *out,
                         struct error *error);

/* The vectors of those pictures. */
bool describe_sample(const struct tuning *job, const struct descriptor *descriptor, const void *options,
                     const struct images *sample, struct matrix *out, struct error *error);

/* A grid of about 6 x 6, whose cells are square if the pictures have one shape. */
struct hog_options hog_for_pictures(const struct tuning *job, const struct images *sample);
void plan_add_hog(struct plan *plan, const struct hog_options *how);

#endif
