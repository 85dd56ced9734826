/* The code that replays each kind of step. A filter that records a new kind adds a line to the table. */
#ifndef SEEP_VIEWS_STEP_KINDS_H
#define SEEP_VIEWS_STEP_KINDS_H

#include "matrix/fit.h"
#include "matrix/images.h"
#include "stream/bundle.h"

/* A line has `name` or `owns`, and one function, chosen by what the step reads. `out` starts empty. */
struct step_kind {
    const char *name;
    bool (*owns)(const struct fit_step *step);

    bool (*in_place)(const struct fit_step *step, struct matrix *x, struct error *error);
    bool (*from_matrix)(const struct fit_step *step, const struct matrix *x, struct matrix *out, struct error *error);
    bool (*from_text)(const struct fit_step *step, const struct names *text, struct matrix *out, struct error *error);
    bool (*from_records)(const struct fit_step *step, const struct bundle *records, struct matrix *out,
                         struct error *error);
    /* One of the two holds the input. The result is x unless that is left empty. */
    bool (*descriptor)(const struct fit_step *step, struct images *pictures, struct matrix *x, struct error *error);
};

/* NULL for a step that this version does not know. */
const struct step_kind *step_kind_of(const struct fit_step *step);

#endif
