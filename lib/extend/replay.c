#include "extend/replay.h"

#include "code/projection.h"
#include "code/scaling.h"
#include "code/spectral.h"
#include "vision/replay.h"

#include <string.h>

static bool take_pixels(struct packed rows, struct error *error)
{
    struct matrix view;
    return rows.x->rows > 0 || (images_view_as_matrix(rows.pictures, NULL, &view, error) &&
                                matrix_convert(&view, element_working_type(view.type), rows.x, error));
}

static bool replay_spectral(const struct fit_step *step, struct matrix *x, struct error *error)
{
    struct matrix z = {0};
    bool ok = spectral_replay(step, x, &z, error);
    matrix_free(x);
    *x = z;
    return ok;
}

static bool replay_step(const struct fit_step *step, struct packed rows, struct error *error)
{
    if (vision_knows_step(step)) {
        if (strcmp(step->from, "X") != 0 && rows.pictures->count == 0)
            return FAIL(error, "the saved run began with images, and the new rows are not images");
        return (strcmp(step->from, "X") != 0 || take_pixels(rows, error)) &&
               vision_replay(step, rows.pictures, rows.x, error);
    }
    if (!take_pixels(rows, error))
        return false;
    if (scaling_owns_step(step))
        return scaling_replay(step, rows.x, error);
    if (projection_owns_step(step))
        return projection_replay(step, rows.x, error);
    if (strcmp(step->kind, SPECTRAL_STEP) == 0)
        return replay_spectral(step, rows.x, error);
    return FAIL(error, "the saved fit has a step, %s, that this version cannot replay", step->kind);
}

bool fit_replay(const struct fit *fit, const char *target, struct packed rows, struct error *error)
{
    int64_t steps = fit ? fit->count : 0;
    while (steps > 0 && strcmp(fit->steps[steps - 1].to, target) != 0)
        steps--;
    if (steps == 0 && strcmp(target, "X") != 0 && strcmp(target, "image") != 0)
        return FAIL(error, "the saved run does not record how %s was made", target);
    for (int64_t k = 0; k < steps; k++)
        if (fit->steps[k].from[0] && !replay_step(&fit->steps[k], rows, error))
            return false;
    return take_pixels(rows, error);
}

bool fit_describes_images(const struct fit *fit)
{
    for (int64_t k = 0; fit && k < fit->count; k++)
        if (vision_knows_step(&fit->steps[k]))
            return true;
    return false;
}
