#include "tune/picture_sample.h"

enum { GRID_CELLS = 6 };

const struct recipe by_gradients = {.finding = "pictures, compared by their gradients", .scaling.unit = true};

bool pictures_check_uniform(const struct tuning *job, struct error *error)
{
    struct matrix pixels;
    if (!job->picture_files)
        return !job->pictures || images_view_as_matrix(job->pictures, job->ids, &pixels, error);
    struct picture_file first, other;
    bool ok = picture_files_at(job->picture_files, 0, &first, error);
    for (int64_t i = 1; ok && i < job->picture_files->count; i++)
        ok = picture_files_at(job->picture_files, i, &other, error) &&
             image_shapes_agree(first.shape, other.shape, i, job->ids, error);
    return ok;
}

static int64_t sampled_row(const struct tuning *job, int64_t i, int64_t count)
{
    return job->sample_rows[i * job->sample_size / count];
}

bool take_picture_sample(const struct tuning *job, int64_t count, bool reduces, struct images *out, struct error *error)
{
    int64_t rows[SAMPLE_ROWS];
    for (int64_t i = 0; i < count; i++)
        rows[i] = sampled_row(job, i, count);
    *out = (struct images){0};
    if (job->pictures)
        return images_take_rows(job->pictures, rows, count, out, error);
    if (!job->picture_files)
        return pictures_from_rows(&job->sample, 0, count, job->picture_width, out, error);
    struct names files = {0};
    const bool ok = names_take(job->picture_files, rows, count, &files, error) &&
                    picture_files_load(&files, 0, count, reduces, out, error);
    names_free(&files);
    return ok;
}

bool describe_sample(const struct tuning *job, const struct descriptor *descriptor, const void *options,
                     const struct images *sample, struct matrix *out, struct error *error)
{
    struct images descriptions;
    struct row_number room;
    int64_t bad = 0;
    const bool ok = describe_pictures(descriptor, options, sample, &descriptions, &bad, error) ||
                    FAIL_IN(error, "row %s", row_id(job->ids, sampled_row(job, bad, sample->count), &room));
    if (ok)
        descriptions_to_matrix(&descriptions, out);
    images_free(&descriptions);
    return ok;
}

struct hog_options hog_for_pictures(const struct tuning *job, const struct images *sample)
{
    struct error unequal;
    const struct image_shape shape =
        pictures_check_uniform(job, &unequal) ? sample->at[0].shape : (struct image_shape){1, 1, 1};
    struct hog_options hog = hog_defaults();
    hog.grid = hog_grid_for((struct picture_size){shape.width, shape.height}, GRID_CELLS);
    hog.width = job->picture_width;
    return hog;
}

void plan_add_hog(struct plan *plan, const struct hog_options *how)
{
    plan_add(plan, "hog");
    if (how->width)
        plan_extend(plan, "--width %" PRId64, how->width);
    plan_extend(plan, "--grid %" PRId64 "x%" PRId64 " --bins %" PRId64, how->grid.width, how->grid.height, how->bins);
}
