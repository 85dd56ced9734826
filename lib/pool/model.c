#include "pool/model.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "classify/centring.h"

#include <stdio.h>
#include <string.h>

int64_t model_chunk_rows(int64_t values_a_row)
{
    enum { CHUNK_VALUES = 1 << 21, FEWEST_ROWS = 1024 };
    return max64(FEWEST_ROWS, CHUNK_VALUES / values_a_row);
}

bool model_add_centring(struct fit *model, const char *view, struct parameters centring, struct error *error)
{
    struct fit_step *step = fit_add(model, CENTRING_STEP, centring.count, error);
    if (!step)
        return false;
    snprintf(step->from, sizeof step->from, "%s", view);
    memcpy(step->numbers, centring.at, (size_t)centring.count * sizeof *centring.at);
    return true;
}

bool model_add_classifier(struct fit *model, const struct classifier *classifier, double weight,
                          struct parameters fitted, struct error *error)
{
    struct fit_step *step = fit_add(model, classifier->name, 1 + fitted.count, error);
    if (!step)
        return false;
    step->numbers[0] = weight;
    memcpy(step->numbers + 1, fitted.at, (size_t)fitted.count * sizeof *fitted.at);
    return true;
}

static bool is_classifier(const struct fit_step *step)
{
    return strcmp(step->kind, CENTRING_STEP) != 0 && strcmp(step->kind, CLASSES_STEP) != 0;
}

static bool add_classifier(const struct fit_step *step, const struct matrix *x, int64_t classes, float *scores,
                           float *logits, struct error *error)
{
    const struct classifier *classifier = classifier_named(step->kind);
    if (!classifier)
        return FAIL(error, "the saved model has a learner, %s, that this version does not know", step->kind);
    if (step->count < 1 || x->columns < 1 || (matrix_is_sparse(x) && !classifier->takes_sparse))
        return FAIL_MODEL(error);
    if (!classifier->predict((struct parameters){step->numbers + 1, step->count - 1}, x, classes, scores, error))
        return false;
    const float weight = (float)step->numbers[0];
    for (int64_t e = 0; e < x->rows * classes; e++)
        logits[e] += weight * scores[e];
    return true;
}

bool model_add_logits(const struct fit *model, int64_t centring, const struct matrix *x, int64_t classes, float *logits,
                      struct error *error)
{
    const struct fit_step *first = &model->steps[centring], *end = model->steps + model->count;
    const int64_t length = max64(classes + first->count, matrix_entries(x) / max64(x->rows, 1));
    const int64_t chunk = model_chunk_rows(length);
    float *scores;
    bool ok = ALLOCATE(scores, min64(chunk, x->rows) * classes, error);
    for (int64_t row = 0; ok && row < x->rows; row += chunk) {
        struct matrix centred = {0};
        ok = centring_apply((struct parameters){first->numbers, first->count}, x, row, min64(chunk, x->rows - row),
                            &centred, error);
        for (const struct fit_step *step = first + 1; ok && step < end && is_classifier(step); step++)
            ok = add_classifier(step, &centred, classes, scores, logits + row * classes, error);
        matrix_free(&centred);
    }
    free(scores);
    return ok;
}
