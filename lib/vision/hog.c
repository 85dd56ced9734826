#include "vision/hog.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "vision/gradient_histogram.h"

#include <float.h>
#include <math.h>

/* Larger pictures are shrunk to cells of this side, or their gradients would tell of grain and not of shape. */
#define LARGEST_CELL 16.0

struct hog_options hog_defaults(void)
{
    return (struct hog_options){.grid = {7, 7}, .bins = 8};
}

bool hog_parse_grid(const char *text, struct hog_options *how, struct error *error)
{
    char *end;
    int64_t across = strtoll(text, &end, 10), down = *end == 'x' ? strtoll(end + 1, &end, 10) : across;
    int least = how->in_blocks ? 2 : 1;
    how->grid = (struct picture_size){across, down};
    return (!*end && min64(across, down) >= least && max64(across, down) <= HOG_MOST_CELLS) ||
           FAIL(error, "--grid takes N or WxH, each from %d to %d, not \"%s\"", least, HOG_MOST_CELLS, text);
}

struct picture_size hog_grid_for(struct picture_size picture, int64_t cells)
{
    double side = sqrt((double)(picture.width * picture.height)) / (double)cells;
    return (struct picture_size){min64(max64(lrint((double)picture.width / side), 1), HOG_MOST_CELLS),
                                 min64(max64(lrint((double)picture.height / side), 1), HOG_MOST_CELLS)};
}

int64_t hog_length(const struct hog_options *how)
{
    return (how->grid.width - how->in_blocks) * (how->grid.height - how->in_blocks) * how->bins;
}

static bool shrink(struct plane *plane, struct picture_size grid, struct error *error)
{
    double scale = LARGEST_CELL * sqrt((double)(grid.width * grid.height) / (double)(plane->width * plane->height));
    return scale >= 1 || plane_resize(plane,
                                      (struct picture_size){max64(lrint(scale * (double)plane->width), 1),
                                                            max64(lrint(scale * (double)plane->height), 1)},
                                      error);
}

/* An edge's sum grows with the side of the cell, which is divided out so that pictures of any size compare. */
static bool describe_cells(const struct plane *plane, const struct cell_grid *grid, float *out, struct error *error)
{
    if (!cell_histograms(plane, grid, out, error))
        return false;
    float scale = (float)(1 / sqrt(grid->width * grid->height));
    for (int64_t i = 0; i < grid->down * grid->across * grid->bins; i++)
        out[i] = sqrtf(out[i] * scale);
    return true;
}

static bool describe_blocks(const struct plane *plane, const struct cell_grid *grid, float *out, struct error *error)
{
    int64_t bins = grid->bins, row = grid->across * bins;
    float *cells;
    bool ok = ALLOCATE(cells, grid->down * row, error) && cell_histograms(plane, grid, cells, error);
    for (int64_t y = 0; ok && y < grid->down - 1; y++)
        for (int64_t x = 0; x < grid->across - 1; x++, out += bins) {
            const float *corner = cells + y * row + x * bins;
            for (int64_t b = 0; b < bins; b++)
                out[b] = corner[b] + corner[b + bins] + corner[b + row] + corner[b + row + bins];
            histogram_divide(out, bins, fmax(histogram_length(out, bins), FLT_MIN));
        }
    free(cells);
    return ok;
}

bool hog_describe(const struct hog_options *how, const struct picture *picture, float *out, struct error *error)
{
    struct plane plane;
    bool ok = plane_from_picture(picture, &plane, error) && shrink(&plane, how->grid, error);
    struct cell_grid grid = {.across = how->grid.width,
                             .down = how->grid.height,
                             .width = (double)plane.width / (double)how->grid.width,
                             .height = (double)plane.height / (double)how->grid.height,
                             .bins = how->bins,
                             .full_circle = !how->is_unsigned};
    ok = ok && (how->in_blocks ? describe_blocks : describe_cells)(&plane, &grid, out, error);
    plane_free(&plane);
    return ok;
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    (void)in;
    *out = (struct image_shape){1, (int32_t)hog_length(options), 1};
    return out->width > 0 || FAIL(error, "blocks need a grid of at least 2x2");
}

static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    return hog_describe(options, in, out, error);
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    const struct hog_options *how = options;
    double numbers[] = {(double)how->grid.width, (double)how->grid.height, (double)how->bins,
                        how->is_unsigned,        how->in_blocks,           (double)how->width};
    return step_record(fit, hog_descriptor.name, numbers, COUNT_OF(numbers), 0, error) != NULL;
}

static bool recall(const struct fit_step *step, void *options, struct error *error)
{
    struct hog_options *how = options;
    if (!step_integer(step, 0, 1, HOG_MOST_CELLS, &how->grid.width, error) ||
        !step_integer(step, 1, 1, HOG_MOST_CELLS, &how->grid.height, error) ||
        !step_integer(step, 2, 2, HOG_MOST_BINS, &how->bins, error) ||
        !step_integer(step, 5, 0, MOST_IMAGE_SIDE, &how->width, error))
        return false;
    how->is_unsigned = step->numbers[3] != 0;
    how->in_blocks = step->numbers[4] != 0;
    return true;
}

static bool shrinks(const void *options)
{
    const struct hog_options *how = options;
    return (double)(how->grid.width * how->grid.height) * LARGEST_CELL * LARGEST_CELL <= REDUCED_PICTURE;
}

const struct descriptor hog_descriptor = {"hog", "image", "X", measure, describe, record, recall, shrinks};
