#include "pool/predictor.h"

#include "pool/model.h"

#include <string.h>

static bool open_view(struct predictor *p, int n, struct fit *model, struct error *error)
{
    const struct ensemble *e = p->e;
    const struct ensemble_member *first = &e->members[n];
    const int64_t centring = model->count;
    for (const struct ensemble_member *member = first; member < e->members + e->count; member++) {
        if (member->learner->view != first->learner->view || member->weight == 0)
            continue;
        if ((model->count == centring && !model_add_centring(model, first->learner->record, first->centring, error)) ||
            !model_add_classifier(model, member->learner->classifier, member->weight * member->to_unit, member->model,
                                  error))
            return false;
    }
    if (model->count == centring)
        return true;
    p->views[n].model = model;
    p->views[n].centring = centring;
    const int64_t length = matrix_entries(&first->sample) / first->sample.rows;
    p->block_rows = min64(p->block_rows, model_chunk_rows(e->training.classes + length));
    return matrix_pass_open(&p->views[n].pass, first->learner->view, error);
}

/* Leave the weighted sum of each graph's scores with one of its members, so that they are interpolated once. */
static void sum_graph_scores(struct ensemble *e, struct ensemble_member *member)
{
    struct ensemble_member *first = e->members;
    while (first->learner->net != member->learner->net || !first->scores.all)
        first++;
    const float weight = (float)(member->weight * member->to_unit), kept = first != member;
    for (int64_t k = 0; k < member->learner->net->w->nodes * e->training.classes; k++)
        first->scores.all[k] = kept * first->scores.all[k] + weight * member->scores.all[k];
    if (first != member || weight == 0) {
        free(member->scores.all);
        member->scores.all = NULL;
    }
}

bool predictor_open(struct predictor *p, struct ensemble *e, struct fit *model, struct error *error)
{
    *p = (struct predictor){e, .block_rows = model_chunk_rows(e->training.classes)};
    bool ok = true;
    for (int n = 0; ok && n < e->count; n++) {
        struct ensemble_member *member = &e->members[n];
        if (member->scores.all)
            sum_graph_scores(e, member);
        if (member->centring.at)
            ok = open_view(p, n, member->learner->is_transductive ? &p->unsaved : model, error);
    }
    return ok;
}

void predictor_close(struct predictor *p)
{
    for (int n = 0; n < MOST_LEARNERS; n++)
        matrix_pass_close(&p->views[n].pass);
    fit_free(&p->unsaved);
    *p = (struct predictor){0};
}

static bool add_view(struct predictor *p, int n, int64_t first, int64_t count, float *logits, struct error *error)
{
    struct row_buffer rows = {0};
    const bool ok =
        matrix_pass_take(&p->views[n].pass, first, first + count, &rows, error) &&
        model_add_logits(p->views[n].model, p->views[n].centring, &rows.m, p->e->training.classes, logits, error);
    matrix_free(&rows.m);
    return ok;
}

bool predictor_score(struct predictor *p, int64_t first, int64_t count, float *logits, struct error *error)
{
    const int64_t c = p->e->training.classes;
    memset(logits, 0, (size_t)(count * c) * sizeof *logits);
    for (int n = 0; n < p->e->count; n++) {
        const struct ensemble_member *member = &p->e->members[n];
        if (member->scores.all)
            network_add_to_rows(member->learner->net, member->scores.all, c, first, count, logits);
        if (p->views[n].model && !add_view(p, n, first, count, logits, error))
            return false;
    }
    return true;
}
