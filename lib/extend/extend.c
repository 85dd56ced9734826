#include "extend/extend.h"

#include "advise/advice.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "knn/neighbours.h"

#include <math.h>
#include <string.h>

enum { VOTERS = 10, PROBES = 256, PROBED_NEIGHBOURS = 4, MEASURED_EDGES = 16 };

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

bool extend_find_metric(const struct saved_run *run, enum metric *metric, struct error *error)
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

struct neighbour_vote {
    const struct saved_run *run;
    struct space space; /* of the run's vectors */
    struct neighbours near;
    struct scores *f;
};

static double distance_from(const struct neighbour_vote *e, double similarity)
{
    return e->space.metric == METRIC_EUCLIDEAN ? -similarity : sqrt(fmax(2 - 2 * similarity, 0));
}

static int32_t class_of(const struct saved_run *run, int64_t row)
{
    return run->y->label[row] != UNKNOWN ? run->y->label[row] : scores_best(run->f, 0, row);
}

/* Shepard's weights as Franke and Little cut them off: 0 at the last neighbour, and overwhelming for a duplicate. */
static double vote_weight(double distance, double last)
{
    double share = last > 0 ? distance / last : 1, closeness = (1 - share) / (share + 1e-6);
    return closeness * closeness + 1e-12;
}

/* 1 for a row that is no further from its nearest than the voters are from their own neighbours, and then falling. */
static double distance_discount(const struct neighbour_vote *e, int64_t i)
{
    const struct graph *w = e->run->w;
    double nearest = distance_from(e, e->near.similarity[i * e->near.k]), usual = 0;
    for (int64_t k = 0; k < e->near.k && usual < nearest; k++) {
        int32_t j = e->near.index[i * e->near.k + k];
        int64_t edges = min64(graph_degree(w, j), MEASURED_EDGES);
        double sum = 0;
        for (int64_t edge = w->start[j]; edge < w->start[j] + edges; edge++)
            sum += distance_from(e, space_similarity(&e->space, j, w->neighbour[edge]));
        usual = edges ? fmax(usual, sum / (double)edges) : usual;
    }
    return nearest <= usual ? 1 : pow(usual / nearest, 4);
}

static void vote(const struct neighbour_vote *e, int64_t i)
{
    const int32_t *voter = e->near.index + i * e->near.k;
    const double *similarity = e->near.similarity + i * e->near.k;
    double weight[VOTERS + 1], all = 0, cast = 0, *score = scores_row(e->f, 0, i);
    for (int64_t k = 0; k < e->near.k; k++) {
        weight[k] = vote_weight(distance_from(e, similarity[k]), distance_from(e, similarity[e->near.k - 1]));
        all += weight[k];
        if (class_of(e->run, voter[k]) != UNKNOWN) {
            score[class_of(e->run, voter[k])] += weight[k];
            cast += weight[k];
        }
    }
    e->f->reached[i] = cast >= all / 2;
    for (int64_t c = 0; c < e->f->classes.count; c++)
        score[c] = e->f->reached[i] ? score[c] / cast : 0;

    int32_t winner = scores_best(e->f, 0, i);
    double trust = 0;
    for (int64_t k = 0; winner != UNKNOWN && k < e->near.k; k++)
        trust += class_of(e->run, voter[k]) == winner ? weight[k] * e->run->f->confidence[voter[k]] : 0;
    e->f->confidence[i] = trust / all * distance_discount(e, i);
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

bool extend_labels(const struct saved_run *run, const struct matrix *vectors, enum metric metric, struct labels *given,
                   struct scores *f, struct error *error)
{
    struct neighbour_vote e = {.run = run, .f = f};
    bool ok = check_one_trial(given, error) && (!given || merge_classes(&run->f->classes, given, error)) &&
              scores_create(f, vectors->rows, 1, given ? &given->classes : &run->f->classes, error) &&
              neighbours_among(vectors, &run->vectors, metric, min64(VOTERS + 1, run->w->nodes), &e.near, error) &&
              space_open(&e.space, &run->vectors, metric, error);
#pragma omp parallel for schedule(dynamic, 256)
    for (int64_t i = 0; i < (ok ? f->rows : 0); i++) {
        vote(&e, i);
        if (given && given->label[i] != UNKNOWN)
            f->confidence[i] = f->reached[i] = 1;
    }
    neighbours_free(&e.near);
    space_free(&e.space);
    return ok;
}
