#include "views/replay.h"

#include "base/memory.h"
#include "views/step_kinds.h"

#include <string.h>

static void *find(const struct bundle *records, const char *name, const struct record_type *type)
{
    struct error absent;
    return bundle_get(records, name, type, &absent);
}

static bool fail_missing(const char *name, struct error *error)
{
    if (strcmp(name, "image") == 0)
        return FAIL(error, "the saved run began with images, and the new rows are not images");
    if (strcmp(name, "text") == 0)
        return FAIL(error, "the saved run began with texts, and the new rows have none");
    if (strcmp(name, "X") == 0)
        return FAIL(error, "the saved run began with columns of numbers, and the new rows have none");
    return FAIL(error, "the saved run does not record how %s was made", name);
}

static bool is_raw(const char *name)
{
    return strcmp(name, "X") == 0 || strcmp(name, "image") == 0;
}

/* The matrix of that name, borrowed; pixels and X stand in for each other. */
static bool view_vectors(const struct bundle *records, const char *name, struct matrix *view, struct error *error)
{
    const struct images *pictures = is_raw(name) ? find(records, "image", &images_record) : NULL;
    const struct matrix *x = find(records, is_raw(name) && !pictures ? "X" : name, &matrix_record);
    if (x)
        *view = *x;
    return x || (pictures ? images_view_as_matrix(pictures, NULL, view, error) : fail_missing(name, error));
}

struct matrix *replay_vectors(struct bundle *records, const char *name, struct error *error)
{
    struct matrix view = {0}, *x = find(records, name, &matrix_record);
    if (x || !view_vectors(records, name, &view, error))
        return x;
    struct matrix copy = {0};
    if (matrix_convert(&view, element_working_type(view.type), &copy, error))
        x = bundle_add(records, "X", &matrix_record, ROW_AXIS, error);
    if (x)
        *x = copy;
    else
        matrix_free(&copy);
    return x;
}

/* What a step that changes its input works on: the record itself if nothing else needs it, or else a copy. */
static bool take_vectors(struct bundle *records, const char *name, bool is_shared, struct matrix *out,
                         struct error *error)
{
    struct matrix view = {0}, *x = find(records, name, &matrix_record);
    if (is_shared || !x)
        return view_vectors(records, name, &view, error) &&
               matrix_convert(&view, element_working_type(view.type), out, error);
    *out = *x;
    *x = (struct matrix){0};
    return true;
}

static bool take_pictures(struct images *pictures, bool is_shared, struct images *out, struct error *error)
{
    if (!is_shared) {
        *out = *pictures;
        *pictures = (struct images){0};
        return true;
    }
    int64_t *rows;
    if (!ALLOCATE(rows, pictures->count, error))
        return false;
    for (int64_t i = 0; i < pictures->count; i++)
        rows[i] = i;
    const bool ok = images_take_rows(pictures, rows, pictures->count, out, error);
    free(rows);
    return ok;
}

static bool run_step(const struct fit_step *step, struct bundle *records, bool is_shared, struct images *pictures,
                     struct matrix *x, struct error *error)
{
    const struct step_kind *kind = step_kind_of(step);
    struct matrix view = {0};
    if (!kind)
        return FAIL(error, "the saved fit has a step, %s, that this version cannot replay", step->kind);
    if (kind->from_records)
        return kind->from_records(step, records, x, error);
    if (kind->from_matrix)
        return view_vectors(records, step->from, &view, error) && kind->from_matrix(step, &view, x, error);
    if (kind->in_place)
        return take_vectors(records, step->from, is_shared, x, error) && kind->in_place(step, x, error);
    if (kind->from_text) {
        const struct names *text = find(records, step->from, &names_record);
        return text ? kind->from_text(step, text, x, error) : fail_missing(step->from, error);
    }
    struct images *source = find(records, step->from, &images_record);
    if (!source && strcmp(step->from, "image") == 0)
        return fail_missing(step->from, error);
    return (source ? take_pictures(source, is_shared, pictures, error)
                   : take_vectors(records, step->from, is_shared, x, error)) &&
           kind->descriptor(step, pictures, x, error);
}

static bool replay_step(const struct fit_step *step, struct bundle *records, bool is_shared, struct error *error)
{
    struct images pictures = {0};
    struct matrix x = {0};
    bool ok = run_step(step, records, is_shared, &pictures, &x, error);
    const bool gives_matrix = x.values || x.start || pictures.count == 0;
    void *made =
        ok ? bundle_add(records, step->to, gives_matrix ? &matrix_record : &images_record, ROW_AXIS, error) : NULL;
    if (made && gives_matrix)
        *(struct matrix *)made = x;
    else
        matrix_free(&x);
    if (made && !gives_matrix)
        *(struct images *)made = pictures;
    else
        images_free(&pictures);
    return made;
}

bool fit_replay(const struct fit *fit, const char *const *wanted, struct bundle *records, struct error *error)
{
    bool *is_needed = fit ? fit_find_needed(fit, wanted, error) : NULL, ok = !fit || is_needed;
    for (int64_t k = 0; ok && fit && k < fit->count; k++) {
        const struct fit_step *step = &fit->steps[k];
        if (!is_needed[k] || !step->from[0])
            continue;
        const bool is_shared = strcmp(step->from, step->to) != 0 && fit_is_used(fit, k, step->from, is_needed, wanted);
        ok = replay_step(step, records, is_shared, error);
    }
    free(is_needed);
    for (; ok && *wanted; wanted++)
        ok = is_raw(*wanted) || contents_find(&records->contents, *wanted) >= 0 || fail_missing(*wanted, error);
    return ok;
}

bool fit_describes_images(const struct fit *fit)
{
    for (int64_t k = 0; fit && k < fit->count; k++) {
        const struct step_kind *kind = step_kind_of(&fit->steps[k]);
        if (kind && kind->descriptor)
            return true;
    }
    return false;
}
