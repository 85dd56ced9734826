#include "extend/extend.h"

#include "advise/advice.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "extend/saved_model.h"

#include <math.h>
#include <string.h>

enum { VOTERS = 10, PROBES = 256, PROBED_NEIGHBOURS = 4 };

/* The voters' probability counts as at least this, so that a given label does not overrule all else. */
static const double LEAST_PROBABILITY = 1e-4;

static bool count_edges_found(const struct saved_run *run, const struct matrix *probes, const int64_t *rows,
                              enum metric metric, int64_t *found, struct error *error)
{
    struct neighbours near = {0};
    bool ok = neighbours_among(probes, &run->vectors, metric, min64(PROBED_NEIGHBOURS, run->w->nodes), &near, error);
    *found = 0;
    for (int64_t k = 0; ok && k < near.rows * near.k; k++)
        *found += graph_find(run->w, rows[k / near.k], near.index[k]) >= 0;
    neighbours_free(&near);
    return ok;
}

/* The run's own if that is cosine or Euclidean; else whichever better accounts for the edges at a sample of rows. */
static bool find_metric(const struct saved_run *run, enum metric *metric, struct error *error)
{
    const char *recorded = run->metric_name ? run->metric_name : "";
    *metric = strcmp(recorded, metric_names[METRIC_COSINE]) == 0 ? METRIC_COSINE : METRIC_EUCLIDEAN;
    if (strcmp(recorded, metric_names[*metric]) == 0)
        return true;
    int64_t rows[PROBES] = {0}, count = min64(PROBES, run->w->nodes), by_angle = 0, by_distance = 0;
    for (int64_t k = 0; k < count; k++)
        rows[k] = k * run->w->nodes / count;
    struct matrix probes = {0};
    bool ok = matrix_take_rows(&run->vectors, rows, count, &probes, error) &&
              count_edges_found(run, &probes, rows, METRIC_COSINE, &by_angle, error) &&
              count_edges_found(run, &probes, rows, METRIC_EUCLIDEAN, &by_distance, error);
    *metric = by_distance >= by_angle ? METRIC_EUCLIDEAN : METRIC_COSINE;
    matrix_free(&probes);
    return ok;
}

bool extension_open(struct extension *extension, const struct saved_run *run, struct error *error)
{
    *extension = (struct extension){.run = run, .novelty = {.space = &extension->space, .w = run->w}};
    enum metric metric;
    if (!find_metric(run, &metric, error))
        return false;
    verbose("comparing the rows in %s by the %s metric", run->vectors_name, metric_names[metric]);
    return space_open(&extension->space, &run->vectors, metric, error) &&
           (extension->index = row_index_build(&extension->space, error)) &&
           novelty_measure(extension->index, &extension->novelty, error);
}

void extension_close(struct extension *extension)
{
    row_index_free(extension->index);
    space_free(&extension->space);
}

struct neighbour_vote {
    const struct saved_run *run;
    struct neighbours near;
    const struct novelty *novelty;
    struct saved_model model; /* empty unless the run was pooled */
    struct scores *f;
};

static int32_t class_of(const struct saved_run *run, int64_t row)
{
    return run->y->label[row] != UNKNOWN ? run->y->label[row] : scores_best(run->f, 0, row);
}

/*
 * Shepard's weights as Franke and Little cut them off: 0 at the last neighbour, and overwhelming for a duplicate.
 * Votes for a class take the square; probabilities are better for a wider average.
 */
static double vote_weight(double distance, double last, bool is_squared)
{
    double share = last > 0 ? distance / last : 1, closeness = (1 - share) / (share + 1e-6);
    return closeness * (is_squared ? closeness : 1) + 1e-12;
}

/* The weights sum to 1. */
static void weigh_voters(const struct neighbour_vote *e, int64_t i, double *weight)
{
    const double *similarity = e->near.similarity + i * e->near.k;
    const double last = novelty_distance(e->novelty, similarity[e->near.k - 1]);
    double all = 0;
    for (int64_t k = 0; k < e->near.k; k++)
        all += weight[k] = vote_weight(novelty_distance(e->novelty, similarity[k]), last, !e->model.logits);
    for (int64_t k = 0; k < e->near.k; k++)
        weight[k] /= all;
}

static void vote_for_classes(const struct neighbour_vote *e, int64_t i, const double *weight, double familiarity)
{
    const int32_t *voter = e->near.index + i * e->near.k;
    double cast = 0, *score = scores_row(e->f, 0, i);
    for (int64_t k = 0; k < e->near.k; k++)
        if (class_of(e->run, voter[k]) != UNKNOWN) {
            score[class_of(e->run, voter[k])] += weight[k];
            cast += weight[k];
        }
    e->f->reached[i] = cast >= 0.5;
    for (int64_t c = 0; c < e->f->classes.count; c++)
        score[c] = e->f->reached[i] ? score[c] / cast : 0;
    const int32_t winner = scores_best(e->f, 0, i);
    double trust = 0;
    for (int64_t k = 0; winner != UNKNOWN && k < e->near.k; k++)
        trust += class_of(e->run, voter[k]) == winner ? weight[k] * e->run->f->confidence[voter[k]] : 0;
    e->f->confidence[i] = fmin(1, trust * familiarity);
}

/* Add `weight` times a saved row's probabilities to `sums`, by class. Returns the greatest of them. */
static double add_saved_chances(const struct scores *saved, int64_t row, double weight, double *sums)
{
    double greatest = 0;
    for (int64_t place = 0; place < scores_width(saved); place++) {
        const double chance = fmin(1, fmax(scores_row(saved, 0, row)[place], 0));
        sums[scores_class(saved, 0, row, place)] += weight * chance;
        greatest = fmax(greatest, chance);
    }
    return greatest;
}

/* The voters' mean stands in for the graph. A voter whose confidence is under its score was far from the labels. */
static void vote_beside_model(const struct neighbour_vote *e, int64_t i, const double *weight, double familiarity)
{
    const struct decision_rule *rule = &e->model.rule;
    const struct scores *saved = e->run->f;
    float *logits = e->model.logits + i * rule->classes;
    const double guess = 1 / (double)(rule->classes + 1);
    double inherited = 0, *score = scores_row(e->f, 0, i);
    for (int64_t k = 0; k < e->near.k; k++) {
        const int32_t voter = e->near.index[i * e->near.k + k];
        const double greatest = add_saved_chances(saved, voter, weight[k], score);
        inherited +=
            weight[k] * (greatest > guess ? fmax(0, saved->confidence[voter] - guess) / (greatest - guess) : 0);
    }
    for (int64_t c = 0; c < rule->classes; c++)
        logits[c] = (float)(e->model.learners_weight * logits[c] +
                            e->model.voters_weight * log(fmax(score[rule->column[c]], LEAST_PROBABILITY)));
    memset(score, 0, (size_t)saved->classes.count * sizeof *score);
    e->f->reached[i] = 1;
    e->f->confidence[i] = decide(rule, logits, familiarity * fmin(1, inherited), score);
}

/* Returns whether the row is novel. */
static bool vote(const struct neighbour_vote *e, int64_t i)
{
    double weight[VOTERS + 1];
    bool is_novel;
    weigh_voters(e, i, weight);
    const double familiarity = novelty_familiarity(e->novelty, &e->near, i, &is_novel);
    (e->model.logits ? vote_beside_model : vote_for_classes)(e, i, weight, familiarity);
    return is_novel;
}

static bool merge_classes(const struct names *saved, struct labels *given, struct error *error)
{
    struct names merged = {0};
    int32_t *place = classes_match(&given->classes, saved, error);
    bool ok = place && names_copy(saved, &merged, error);
    for (int64_t c = 0; ok && c < given->classes.count; c++)
        if (place[c] == UNKNOWN) {
            place[c] = (int32_t)merged.count;
            ok = names_add(&merged, names_at(&given->classes, c), error);
        }
    for (int64_t i = 0; ok && i < given->rows; i++)
        given->label[i] = given->label[i] == UNKNOWN ? UNKNOWN : place[given->label[i]];
    names_free(&given->classes);
    given->classes = merged;
    free(place);
    return ok;
}

bool extend_labels(const struct extension *extension, struct bundle *rows, struct answers *out, struct error *error)
{
    const struct saved_run *run = extension->run;
    struct labels *given = out->y.trials ? &out->y : NULL;
    struct scores *f = &out->f;
    struct neighbour_vote e = {.run = run, .f = f, .novelty = &extension->novelty};
    const struct matrix *vectors = replay_vectors(rows, run->vectors_name, error);
    const int64_t count = vectors ? vectors->rows : 0;
    const bool ok = vectors && check_one_trial(given, error) &&
                    (!given || merge_classes(&run->f->classes, given, error)) &&
                    scores_create(f, count, 1, given ? &given->classes : &run->f->classes, error) &&
                    matrix_dense(&out->novel, count, 1, ELEMENT_U8, error) &&
                    row_index_search(extension->index, vectors, min64(VOTERS + 1, run->w->nodes), &e.near, error) &&
                    (!run->model || saved_model_apply(run->model, &run->f->classes, rows, count, &e.model, error));
#pragma omp parallel for schedule(dynamic, 256)
    for (int64_t i = 0; i < (ok ? count : 0); i++) {
        ((uint8_t *)out->novel.values)[i] = vote(&e, i);
        if (given && given->label[i] != UNKNOWN)
            f->confidence[i] = f->reached[i] = 1;
    }
    saved_model_free(&e.model);
    neighbours_free(&e.near);
    return ok;
}
