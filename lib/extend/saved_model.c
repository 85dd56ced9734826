#include "extend/saved_model.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "pool/model.h"
#include "views/replay.h"

#include <math.h>
#include <string.h>

void saved_model_list_views(const struct fit *model, const char **views)
{
    int count = 0;
    while (views[count])
        count++;
    for (int64_t k = 0; model && k < model->count && count < MOST_RECORDS - 1; k++)
        if (strcmp(model->steps[k].kind, CENTRING_STEP) == 0)
            views[count++] = model->steps[k].from;
    views[count] = NULL;
}

static bool read_rule(const struct fit_step *step, const struct names *classes, struct saved_model *out,
                      struct error *error)
{
    const int64_t c = step->words.count;
    if (strcmp(step->kind, CLASSES_STEP) != 0 || c == 0 || c > classes->count || step->count != 1 + 2 * c)
        return FAIL_MODEL(error);
    if (!ALLOCATE(out->bias, c, error) || !(out->column = classes_match(&step->words, classes, error)))
        return false;
    /*
     * The voters' scores mix the graph's with the other learners'. At the graph's share of the weight they would count
     * it too little and the others twice, so they get more than that share, and the others give way.
     */
    const double graph_share = fmin(1, fmax(0, step->numbers[0]));
    out->voters_weight = sqrt(graph_share);
    out->learners_weight = 1 - graph_share / 2;
    out->rule = (struct decision_rule){c, out->bias, step->numbers + 1 + c, out->column};
    for (int64_t k = 0; k < c; k++) {
        if (out->column[k] == UNKNOWN || out->rule.share[k] <= 0)
            return FAIL_MODEL(error);
        /* The saved rows' scores have their part of the bias in them already. */
        out->bias[k] = (1 - out->voters_weight) * step->numbers[1 + k];
    }
    return true;
}

bool saved_model_apply(const struct fit *model, const struct names *classes, struct bundle *views, int64_t rows,
                       struct saved_model *out, struct error *error)
{
    *out = (struct saved_model){0};
    bool ok = (model->count > 0 || FAIL_MODEL(error)) &&
              read_rule(&model->steps[model->count - 1], classes, out, error) &&
              ALLOCATE(out->logits, size_product(rows, out->rule.classes), error);
    for (int64_t k = 0; ok && k < model->count; k++) {
        if (strcmp(model->steps[k].kind, CENTRING_STEP) != 0)
            continue;
        const struct matrix *x = replay_vectors(views, model->steps[k].from, error);
        ok = x && (x->rows == rows || FAIL_MODEL(error)) &&
             model_add_logits(model, k, x, out->rule.classes, out->logits, error);
    }
    return ok &&
           (elements_find_non_finite(ELEMENT_F32, out->logits, rows * out->rule.classes) < 0 || FAIL_MODEL(error));
}

void saved_model_free(struct saved_model *model)
{
    free(model->logits);
    free(model->bias);
    free(model->column);
    *model = (struct saved_model){0};
}
