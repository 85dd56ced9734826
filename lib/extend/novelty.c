#include "extend/novelty.h"

#include "base/numbers.h"
#include "base/report.h"

#include <math.h>
#include <stdlib.h>

enum { PROBES = 500, NEAREST = 3, MEASURED_EDGES = 16 };

/* About this share of ordinary new rows is called novel. */
static const double FALSE_ALARMS = 0.02;

/*
 * Familiarity falls as this power of the distance, so it halves at 6% beyond the usual: in many dimensions a new class
 * is little further off than that.
 */
static const double FALL = 12;

/* A row is novel too if it is this many times as far from its nearest as the rows there are from each other. */
static const double MOST_LOCAL_DISTANCE = 1.19;

void novelty_report(int64_t novel, int64_t rows, const char *example)
{
    /* The limit comes from a sample, so the share of false alarms may be twice what was meant. */
    const double usual = FALSE_ALARMS * (double)rows;
    const bool is_many = (double)novel > 2 * usual + 2 * sqrt(usual);
    if (novel > 0)
        notice("%" PRId64 " of %" PRId64 " row%s resemble%s nothing in the saved run, %s%s%s", novel, rows,
               plural(rows), novel == 1 ? "s" : "",
               is_many ? "and may be of a new class" : "which is about as many as usual",
               is_many && example ? "; look at row " : "", is_many && example ? example : "");
}

double novelty_distance(const struct novelty *novelty, double similarity)
{
    return novelty->space->metric == METRIC_EUCLIDEAN ? -similarity : sqrt(fmax(2 - 2 * similarity, 0));
}

/* To the nearest few of row i's list, from place `first` on. */
static double mean_distance(const struct novelty *novelty, const struct neighbours *near, int64_t i, int64_t first)
{
    const int64_t count = min64(NEAREST, near->k - first);
    double mean = 0;
    for (int64_t k = first; k < first + count; k++)
        mean += novelty_distance(novelty, near->similarity[i * near->k + k]) / (double)count;
    return mean;
}

bool novelty_measure(const struct row_index *index, struct novelty *novelty, struct error *error)
{
    const struct matrix *saved = novelty->space->part;
    const int64_t count = min64(PROBES, saved->rows);
    int64_t rows[PROBES] = {0};
    double distance[PROBES] = {0};
    for (int64_t k = 0; k < count; k++)
        rows[k] = k * saved->rows / count;
    struct matrix probes = {0};
    struct neighbours near = {0};
    const bool ok = matrix_take_rows(saved, rows, count, &probes, error) &&
                    row_index_search(index, &probes, min64(1 + NEAREST, saved->rows), &near, error);
    /* A probe's nearest is itself. */
    for (int64_t k = 0; ok && k < count; k++)
        distance[k] = mean_distance(novelty, &near, k, 1);
    qsort(distance, (size_t)count, sizeof *distance, compare_doubles);
    novelty->usual_limit = distance[(int64_t)((1 - FALSE_ALARMS) * (double)count)];
    matrix_free(&probes);
    neighbours_free(&near);
    return ok;
}

/* The most that any of the nearest saved rows is from its own neighbours; it stops looking once that is `enough`. */
static double local_limit(const struct novelty *novelty, const struct neighbours *near, int64_t i, double enough)
{
    const struct graph *w = novelty->w;
    double limit = 0;
    for (int64_t k = 0; k < near->k && limit < enough; k++) {
        const int32_t j = near->index[i * near->k + k];
        const int64_t edges = min64(graph_degree(w, j), MEASURED_EDGES);
        double sum = 0;
        for (int64_t edge = w->start[j]; edge < w->start[j] + edges; edge++)
            sum += novelty_distance(novelty, space_similarity(novelty->space, j, w->neighbour[edge]));
        limit = edges ? fmax(limit, sum / (double)edges) : limit;
    }
    return limit;
}

static double discount(double distance, double limit)
{
    return distance <= limit ? 1 : pow(limit / distance, FALL);
}

double novelty_familiarity(const struct novelty *novelty, const struct neighbours *near, int64_t i, bool *is_novel)
{
    const double nearest = novelty_distance(novelty, near->similarity[i * near->k]);
    /* A copy of a saved row has been seen, however lonely that row is. */
    const double overall = discount(fmin(mean_distance(novelty, near, i, 0), NEAREST * nearest), novelty->usual_limit);
    const double local = local_limit(novelty, near, i, nearest);
    *is_novel = overall < 1 || nearest > MOST_LOCAL_DISTANCE * local;
    return fmin(overall, discount(nearest, local));
}
