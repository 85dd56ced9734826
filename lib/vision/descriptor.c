#include "vision/descriptor.h"

#include "base/memory.h"

#include <string.h>

bool describe_pictures(const struct descriptor *descriptor, const void *options, const struct images *in,
                       struct images *out, int64_t *bad, struct error *error)
{
    *out = (struct images){.type = ELEMENT_F32};
    for (*bad = 0; *bad < in->count; ++*bad) {
        struct image_shape shape;
        if (!descriptor->measure(options, in->at[*bad].shape, &shape, error) || !images_add(out, shape, error))
            return false;
    }
    _Atomic int64_t first_bad = in->count;
#pragma omp parallel for schedule(dynamic, 1 + in->count / 1024)
    for (int64_t i = 0; i < in->count; i++) {
        struct picture picture = images_view(in, i);
        struct error own;
        if (i > first_bad || descriptor->describe(options, &picture, images_values(out, i), &own))
            continue;
#pragma omp critical
        if (i < first_bad) {
            first_bad = i;
            *error = own;
        }
    }
    *bad = first_bad;
    return *bad == in->count;
}

bool pictures_from_rows(const struct matrix *x, int64_t first, int64_t count, int64_t width, struct images *out,
                        struct error *error)
{
    if (x->columns % width != 0)
        return FAIL(error, "rows of %" PRId64 " values cannot be pictures %" PRId64 " pixels wide", x->columns, width);
    out->type = matrix_is_sparse(x) ? ELEMENT_F32 : x->type;
    for (int64_t i = first; i < first + count; i++) {
        if (!images_add(out, (struct image_shape){(int32_t)(x->columns / width), (int32_t)width, 1}, error))
            return false;
        void *pixels = images_values(out, out->count - 1);
        if (matrix_is_sparse(x))
            matrix_rows_f32(x, i, 1, pixels);
        else
            memcpy(pixels, element_at(x->type, x->values, i * x->columns),
                   (size_t)(x->columns * element_size(x->type)));
    }
    return true;
}

void descriptions_to_matrix(struct images *descriptions, struct matrix *out)
{
    *out = (struct matrix){.rows = descriptions->count,
                           .columns = descriptions->count ? image_size(descriptions->at[0].shape) : 0,
                           .type = descriptions->type,
                           .values = descriptions->values};
    descriptions->values = NULL;
    images_free(descriptions);
}

struct fit_step *step_record(struct fit *fit, const char *kind, const double *numbers, int64_t count, int64_t extra,
                             struct error *error)
{
    struct fit_step *step = fit_add(fit, kind, count + extra, error);
    if (step)
        memcpy(step->numbers, numbers, (size_t)count * sizeof *numbers);
    return step;
}

bool step_number(const struct fit_step *step, int64_t place, double least, double most, double *value,
                 struct error *error)
{
    if (place >= step->count || step->numbers[place] < least || step->numbers[place] > most)
        return FAIL(error, "the fitted step %s is corrupt", step->kind);
    *value = step->numbers[place];
    return true;
}

bool step_integer(const struct fit_step *step, int64_t place, int64_t least, int64_t most, int64_t *value,
                  struct error *error)
{
    double number = 0;
    bool ok = step_number(step, place, (double)least, (double)most, &number, error);
    *value = (int64_t)number;
    return ok;
}

bool always_shrinks(const void *options)
{
    (void)options;
    return true;
}

bool scales_record(const struct scale_options *how, const char *kind, struct fit *fit, struct error *error)
{
    return step_record(fit, kind, &(double){(double)how->scales}, 1, 0, error) != NULL;
}

bool scales_recall(const struct fit_step *step, void *options, struct error *error)
{
    return step_integer(step, 0, 1, MOST_SCALES, &((struct scale_options *)options)->scales, error);
}
