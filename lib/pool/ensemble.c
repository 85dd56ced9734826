#include "pool/ensemble.h"

#include "base/report.h"
#include "classify/centring.h"
#include "classify/softmax.h"
#include "pool/stacking.h"

/*
 * Clusters that hold the labels apart are evidence that needs no label left out. Poisson learning gains this many nats
 * for each factor of e by which its relative cut is below the usual, and loses them above it.
 */
static const double CUT_EVIDENCE = 1.5;
static const double USUAL_CUT = 0.1;
static const double LEAST_CUT = 1e-4;

static int first_on_view(const struct ensemble *e, int n)
{
    int first = 0;
    while (e->members[first].learner->view != e->members[n].learner->view)
        first++;
    return first;
}

static bool prepare_view(struct ensemble *e, struct ensemble_member *first, struct error *error)
{
    const struct stored_matrix *view = first->learner->view;
    if (first->centring.at)
        return true;
    struct matrix rows = {0};
    bool ok = stored_matrix_take_rows(view, e->training.row, e->training.rows, &rows, error) &&
              (rows.columns > 0 || FAIL(error, "it has no columns"));
    bool stays_sparse = matrix_is_sparse(&rows);
    for (int n = 0; n < e->count; n++)
        stays_sparse &= e->members[n].learner->view != view || e->members[n].learner->classifier->takes_sparse;
    ok = ok && centring_fit(&rows, stays_sparse, &first->centring, error) &&
         centring_apply(first->centring, &rows, 0, rows.rows, &first->sample, error);
    matrix_free(&rows);
    return ok;
}

/* Scale each model to unit spread, measured away from the labels if there are rows enough. Returns model 0's factor. */
static double standardise(const struct training *t, float *scores)
{
    const int64_t width = training_width(t), first = t->rows >= 2 * t->known ? t->known : 0;
    double factor = 0;
    for (int64_t model = t->models; model-- > 0;) {
        float *own = scores + model * t->classes;
        factor = unit_spread(own + first * width, t->rows - first, width, t->classes);
#pragma omp parallel for if (t->rows * t->classes > 100000)
        for (int64_t i = 0; i < t->rows; i++)
            for (int64_t k = 0; k < t->classes; k++)
                own[i * width + k] *= (float)factor;
    }
    return factor;
}

static void report_member(const struct training *t, const struct ensemble_member *member, double seconds)
{
    int64_t right = 0, cases = 0;
    for (int64_t i = 0; i < t->known; i++) {
        const float *left_out = member->scores.sample + i * training_width(t) + t->fold[i] * t->classes;
        cases += t->fold[i] > 0;
        right += t->fold[i] > 0 && best_class(left_out, t->classes) == t->label[i];
    }
    verbose("%s:%s gets %" PRId64 " of %" PRId64 " left-out labels right, in %.3f s", learner_method(member->learner),
            member->learner->record, right, cases, seconds);
}

static bool score_sample(struct ensemble *e, int n, const double *sizes, struct error *error)
{
    struct ensemble_member *member = &e->members[n], *first = &e->members[first_on_view(e, n)];
    const struct learner *learner = member->learner;
    if (learner->method == BY_POISSON)
        return learn_by_poisson(learner->net, &e->training, sizes, member->scores, error);
    if (learner->method == BY_DIFFUSION)
        return learn_by_diffusion(learner->net, &e->training, member->scores, error);
    return prepare_view(e, first, error) &&
           learner->classifier->train(&first->sample, &e->training, member->scores.sample, &member->model, error);
}

static bool train_member(struct ensemble *e, int n, const double *sizes, struct error *error)
{
    const struct training *t = &e->training;
    struct ensemble_member *member = &e->members[n];
    const struct learner *learner = member->learner;
    const int64_t cells = size_product(t->rows, training_width(t));
    const double started = seconds_now();
    if (!ALLOCATE(member->scores.sample, cells, error) ||
        (learner->net && !ALLOCATE(member->scores.all, size_product(learner->net->w->nodes, t->classes), error)))
        return false;
    if (learner_is_second_round(learner))
        memcpy(member->scores.sample, e->logits, (size_t)cells * sizeof *e->logits);
    if (!score_sample(e, n, sizes, error))
        return FAIL_IN(error, "%s on %s", learner_method(learner), learner->record);
    member->to_unit = standardise(t, member->scores.sample);
    report_member(t, member, seconds_now() - started);
    return true;
}

/* e->logits = the weighted sum, in which it may itself be the first term. */
static void pool_scores(struct ensemble *e, const struct candidate *candidates, int count)
{
    const int64_t cells = e->training.rows * training_width(&e->training);
    const float own = candidates[0].scores == e->logits ? (float)candidates[0].weight : 0;
    for (int64_t k = 0; k < cells; k++)
        e->logits[k] *= own;
    for (const struct candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        const float weight = (float)candidate->weight;
        for (int64_t k = weight > 0 && candidate->scores != e->logits ? 0 : cells; k < cells; k++)
            e->logits[k] += weight * candidate->scores[k];
    }
}

static double cut_evidence(double cut)
{
    return CUT_EVIDENCE * log(USUAL_CUT / fmax(cut, LEAST_CUT));
}

static bool run_first_round(struct ensemble *e, const double *sizes, struct error *error)
{
    const struct training *t = &e->training;
    struct candidate candidates[MOST_LEARNERS] = {0};
    int member[MOST_LEARNERS], count = 0;
    for (int n = 0; n < e->count; n++) {
        const struct learner *learner = e->members[n].learner;
        double cut = USUAL_CUT;
        if (learner->method == BY_POISSON &&
            !(train_member(e, n, sizes, error) && relative_cut(learner->net, t, e->members[n].scores.all, &cut, error)))
            return false;
        if (learner_is_second_round(learner))
            continue;
        e->least_cut = learner->method == BY_POISSON ? fmin(e->least_cut, cut) : e->least_cut;
        candidates[count].prior = learner->prior + cut_evidence(cut);
        member[count++] = n;
    }
    if (count == 0)
        return FAIL(error, "self-training needs another learner to start from");
    /* With no label left out, the priors alone say who is worth training. */
    if (t->models == 1)
        weigh_by_priors(t, candidates, count);
    for (int k = 0; k < count; k++) {
        const bool is_needed = t->models > 1 || candidates[k].weight > 0;
        if (is_needed && !e->members[member[k]].scores.sample && !train_member(e, member[k], NULL, error))
            return false;
        candidates[k].scores = e->members[member[k]].scores.sample;
    }
    if (t->models > 1 && !stack_candidates(t, candidates, count, NULL, error))
        return false;
    for (int k = 0; k < count; k++)
        e->members[member[k]].weight = candidates[k].weight;
    pool_scores(e, candidates, count);
    return true;
}

/* The first round's pool is weighed as one learner against those that it trains, and the biases are fitted. */
static bool run_second_round(struct ensemble *e, struct error *error)
{
    struct candidate candidates[MOST_LEARNERS] = {{e->logits, fmax(0, cut_evidence(e->least_cut)), 0}};
    int count = 1;
    for (int n = 0; n < e->count; n++)
        if (learner_is_second_round(e->members[n].learner)) {
            if (!train_member(e, n, NULL, error))
                return false;
            candidates[count++] = (struct candidate){e->members[n].scores.sample, e->members[n].learner->prior, 0};
        }
    const double to_unit = standardise(&e->training, e->logits);
    if (!stack_candidates(&e->training, candidates, count, e->bias, error))
        return false;
    for (int n = 0, k = 1; n < e->count; n++)
        if (learner_is_second_round(e->members[n].learner))
            e->members[n].weight = candidates[k++].weight;
        else
            e->members[n].weight *= to_unit * candidates[0].weight;
    pool_scores(e, candidates, count);
    return true;
}

bool ensemble_train(struct ensemble *e, const struct learner *learners, int count, const double *sizes,
                    struct error *error)
{
    const struct training *t = &e->training;
    e->least_cut = 1;
    e->count = count;
    for (int n = 0; n < count; n++)
        e->members[n].learner = &learners[n];
    if (!ALLOCATE(e->logits, size_product(t->rows, training_width(t)), error) || !ALLOCATE(e->bias, t->classes, error))
        return false;
    return t->classes == 1 || (run_first_round(e, sizes, error) && (t->models == 1 || run_second_round(e, error)));
}

void ensemble_free(struct ensemble *e)
{
    for (struct ensemble_member *member = e->members; member < e->members + e->count; member++) {
        free(member->scores.sample);
        free(member->scores.all);
        free(member->model.at);
        free(member->centring.at);
        matrix_free(&member->sample);
    }
    free(e->logits);
    free(e->bias);
    training_free(&e->training);
    *e = (struct ensemble){0};
}

double ensemble_transductive_share(const struct ensemble *e)
{
    double total = 0, transductive = 0;
    for (const struct ensemble_member *member = e->members; member < e->members + e->count; member++) {
        total += member->weight;
        transductive += member->learner->is_transductive ? member->weight : 0;
    }
    return total > 0 ? transductive / total : 1;
}
