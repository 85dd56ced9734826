#include "pool/pool.h"

#include "base/report.h"
#include "base/threads.h"
#include "pool/decision.h"
#include "pool/doubt.h"
#include "pool/familiarity.h"
#include "pool/left_out.h"
#include "pool/model.h"
#include "pool/predictor.h"
#include "pool/trust.h"
#include "propagate/size_constraint.h"

#include <string.h>

struct pooled_trial {
    const struct labels *y;
    int64_t trial;
    const struct pool_options *how;
    struct pool_result result;
    struct ensemble ensemble;
    double *sizes, *share; /* for each class that has a label; the first is NULL unless they are known */
    struct predictor predictor;
    double belief;      /* 1 less the doubt */
    float *familiarity; /* of each row; NULL without a graph */
};

static void find_shares(struct pooled_trial *p)
{
    const struct training *t = &p->ensemble.training;
    for (int64_t k = 0; k < t->classes; k++) {
        const double labelled = (double)training_count(t, k);
        /* Known sizes settle how many rows a rare class gets. */
        p->share[k] = p->sizes ? 1 : labelled / (double)t->known;
        if (p->sizes)
            p->sizes[k] = p->how->size_rule == SIZES_GIVEN      ? p->how->sizes[t->stream_class[k]]
                          : p->how->size_rule == SIZES_LABELLED ? labelled
                                                                : 1;
    }
}

static bool reach_by_paths(const struct network *net, const struct training *t, uint8_t *reached, struct error *error)
{
    bool *has_label;
    if (!ALLOCATE(has_label, net->components, error))
        return false;
    for (int64_t i = 0; i < t->known; i++)
        has_label[net->component[network_node(net, t->row[i])]] = true;
    for (int64_t i = 0; i < network_of_rows(net)->nodes; i++)
        reached[i] |= has_label[net->component[network_node(net, i)]];
    free(has_label);
    return true;
}

/* Open the graphs. With vectors every row is reached; with graphs alone, those that a path joins to a label. */
static bool find_reached(const struct pooled_trial *p, struct error *error)
{
    const struct training *t = &p->ensemble.training;
    uint8_t *reached = p->result.f->reached + p->trial * p->y->rows;
    for (const struct learner *learner = p->how->learners; learner < p->how->learners + p->how->count; learner++)
        if (learner->view)
            memset(reached, 1, (size_t)p->y->rows);
        else if (learner->graph && !(open_for_learning(learner->net, learner->graph, t, error) &&
                                     reach_by_paths(learner->net, t, reached, error)))
            return false;
    return true;
}

/* Shift the biases until each class has its share of the reached rows. */
static bool meet_sizes(struct pooled_trial *p, const float *logits, struct error *error)
{
    const struct training *t = &p->ensemble.training;
    struct arena arena = {.error = error};
    int32_t *rows = ARENA_TAKE(&arena, int32_t, p->y->rows);
    double *wanted = ARENA_TAKE(&arena, double, t->classes);
    if (arena.failed)
        return arena_free(&arena);
    int64_t count = 0;
    for (int32_t i = 0; i < p->y->rows; i++)
        if (labels_trial(p->y, p->trial)[i] == UNKNOWN && p->result.f->reached[p->trial * p->y->rows + i])
            rows[count++] = i;
    double total = 0, sum = 0;
    for (int64_t k = 0; k < t->classes; k++)
        total += p->sizes[k];
    for (int64_t k = 0; k < t->classes; k++)
        sum += wanted[k] = fmax(0, (double)(count + t->known) * p->sizes[k] / total - (double)training_count(t, k));
    for (int64_t k = 0; count > 0 && k < t->classes; k++)
        wanted[k] *= (double)count / sum;
    const bool ok = count == 0 || size_constraint_fit(logits, t->classes, rows, count, wanted, p->ensemble.bias, error);
    return arena_free(&arena) && ok;
}

static struct decision_rule rule_of(const struct pooled_trial *p)
{
    const struct training *t = &p->ensemble.training;
    return (struct decision_rule){t->classes, p->ensemble.bias, p->share, t->stream_class};
}

/* Write what was said of the rows left out, and from that find the familiarity on the learners' first graph. */
static bool assess_left_out(struct pooled_trial *p, struct error *error)
{
    const struct training *t = &p->ensemble.training;
    const struct decision_rule rule = rule_of(p);
    bool *is_right;
    if (!ALLOCATE(is_right, t->known, error))
        return false;
    for (int64_t i = 0; i < t->known; i++) {
        double *chances = left_out_row(p->result.left_out, p->y, p->trial, t->row[i]);
        if (!chances)
            continue;
        decide(&rule, p->ensemble.logits + i * training_width(t) + t->fold[i] * t->classes, 1, chances);
        is_right[i] = true;
        for (int64_t k = 0; k < p->y->classes.count; k++)
            is_right[i] &= chances[k] <= chances[t->stream_class[t->label[i]]];
    }
    const struct network *net = NULL;
    for (int n = p->how->count; n-- > 0;)
        net = p->how->learners[n].net ? p->how->learners[n].net : net;
    const bool ok =
        !net || (ALLOCATE(p->familiarity, p->y->rows, error) &&
                 measure_familiarity(net, t, is_right, p->familiarity, p->trial ? NULL : p->result.clusters, error));
    free(is_right);
    return ok;
}

/* For one thread: two rows of scores, and a cache line to keep it from the next. */
static int64_t scratch_room(const struct scores *f)
{
    return 2 * f->classes.count + 8;
}

/* `scratch` stays 0 at the classes that have no label. */
static void decide_rows(const struct pooled_trial *p, int64_t first, int64_t count, const float *logits,
                        double *scratch)
{
    const struct decision_rule rule = rule_of(p);
    const int32_t *label = labels_trial(p->y, p->trial);
    const struct scores *f = p->result.f;
#pragma omp parallel for if (count * rule.classes > 8192)
    for (int64_t i = first; i < first + count; i++) {
        double *chances = scratch + thread_number() * scratch_room(f);
        double *confidence = f->confidence + p->trial * f->rows + i;
        if (label[i] != UNKNOWN) {
            *confidence = 1;
            scores_set_certain(f, p->trial, i, label[i]);
        } else if (f->reached[p->trial * f->rows + i]) {
            const double familiarity = p->familiarity ? p->familiarity[i] : 1;
            *confidence = decide(&rule, logits + (i - first) * rule.classes, p->belief * familiarity, chances);
            scores_set_row(f, p->trial, i, chances, chances + f->classes.count);
        }
    }
}

/* Known sizes bind all the rows at once, so then all the logits are held. */
static bool write_scores(struct pooled_trial *p, struct error *error)
{
    struct ensemble *e = &p->ensemble;
    const int64_t rows = p->y->rows, c = e->training.classes, block = min64(rows, p->predictor.block_rows);
    struct arena arena = {.error = error};
    float *logits = ARENA_TAKE(&arena, float, size_product(p->sizes ? rows : block, c));
    double *scratch = ARENA_TAKE(&arena, double, threads_count() * scratch_room(p->result.f));
    bool ok = !arena.failed;
    for (int64_t first = 0; ok && p->sizes && first < rows; first += block)
        ok = predictor_score(&p->predictor, first, min64(block, rows - first), logits + first * c, error);
    ok = ok && (p->sizes ? c == 1 || meet_sizes(p, logits, error)
                         : e->training.models == 1 || adapt_to_shares(&e->training, e->logits, e->bias, error));
    ok = ok && assess_left_out(p, error);
    p->belief = 1 - ensemble_doubt(e);
    struct progress progress;
    progress_start(&progress, "rows", rows);
    for (int64_t first = 0; ok && first < rows; first += block) {
        const int64_t count = min64(block, rows - first);
        ok = p->sizes || predictor_score(&p->predictor, first, count, logits, error);
        if (ok)
            decide_rows(p, first, count, logits + (p->sizes ? first * c : 0), scratch);
        progress_add(&progress, count);
    }
    progress_end(&progress);
    return arena_free(&arena) && ok;
}

static bool finish_model(const struct pooled_trial *p, struct fit *model, struct error *error)
{
    const struct training *t = &p->ensemble.training;
    struct fit_step *step = fit_add(model, CLASSES_STEP, 1 + 2 * t->classes, error);
    if (!step)
        return false;
    step->numbers[0] = ensemble_transductive_share(&p->ensemble);
    bool ok = true;
    for (int64_t k = 0; ok && k < t->classes; k++) {
        step->numbers[1 + k] = p->ensemble.bias[k];
        step->numbers[1 + t->classes + k] = p->share[k];
        ok = names_add(&step->words, names_at(&p->y->classes, t->stream_class[k]), error);
    }
    return ok;
}

static bool label_trial(struct pooled_trial *p, struct fit *model, struct error *error)
{
    struct ensemble *e = &p->ensemble;
    if (!training_create(p->y, p->trial, p->how->seed, &e->training, error))
        return p->y->trials > 1 && FAIL_IN(error, "trial %" PRId64, p->trial + 1);
    const int64_t c = e->training.classes;
    if (!ALLOCATE(p->share, c, error) || (p->how->size_rule != SIZES_AUTO && !ALLOCATE(p->sizes, c, error)))
        return false;
    find_shares(p);
    if (!find_reached(p, error) || !ensemble_train(e, p->how->learners, p->how->count, p->sizes, error) ||
        !predictor_open(&p->predictor, e, model, error) || !write_scores(p, error))
        return false;
    for (const struct ensemble_member *member = e->members; member < e->members + e->count; member++)
        verbose("%s:%s has the weight %.3f", learner_method(member->learner), member->learner->record, member->weight);
    return finish_model(p, model, error) && trust_add_sentence(e, p->result.trust, error);
}

bool pool_learners(const struct labels *y, const struct pool_options *how, struct pool_result result,
                   struct error *error)
{
    const int64_t leading = how->keeps_all_scores ? 0 : scores_worth_keeping(y->rows, y->classes.count);
    bool ok = scores_create_leading(result.f, y->rows, y->trials, &y->classes, leading, error) &&
              left_out_create(y, result.left_out, error);
    for (int64_t trial = 0; ok && trial < y->trials; trial++) {
        struct pooled_trial p = {y, trial, how, .result = result};
        struct fit unsaved = {0};
        ok = label_trial(&p, trial == 0 ? result.model : &unsaved, error);
        fit_free(&unsaved);
        predictor_close(&p.predictor);
        ensemble_free(&p.ensemble);
        free(p.sizes);
        free(p.share);
        free(p.familiarity);
    }
    return ok;
}
