#include "pool/familiarity.h"

#include "pool/unlabelled_clusters.h"
#include "propagate/label_heat.h"

/*
 * A row is cold under a share of the heat that every row would have, were it spread evenly. The share rises from the
 * first of these to the second with the labels, and is halfway at so many.
 */
static const double LEAST_COLD = 0.1, MOST_COLD = 0.5, HALFWAY_LABELS = 20;

/* But no more than this share of the labels that came out right may have been cold when they were left out. */
static const double MOST_COLD_AND_RIGHT = 0.05;

static const float *heat_at(const struct network *net, const struct lanes *heat, int64_t row)
{
    return heat[net->hierarchy.place[network_node(net, row)]].at;
}

/* `heats` is scratch for each known row. */
static double find_cold(const struct network *net, const struct training *t, const struct lanes *heat,
                        const bool *is_right, double *heats)
{
    int64_t count = 0;
    for (int64_t i = 0; i < t->known; i++) {
        for (int fold = 0; is_right[i] && fold < t->models; fold++)
            heats[count] += fold != t->fold[i] ? heat_at(net, heat, t->row[i])[fold] : 0;
        count += is_right[i];
    }
    qsort(heats, (size_t)count, sizeof *heats, compare_doubles);
    const double cold = LEAST_COLD + (MOST_COLD - LEAST_COLD) * (double)count / ((double)count + HALFWAY_LABELS);
    return count ? fmin(cold, heats[(int64_t)(MOST_COLD_AND_RIGHT * (double)count)]) : cold;
}

/* The heat is measured against what it would be if every class had as few labels as the rarest. */
static bool mark_clusters(const struct network *net, const struct training *t, const struct lanes *heat,
                          struct matrix *clusters, struct error *error)
{
    const struct graph *w = network_of_rows(net);
    int64_t fewest = t->known;
    for (int64_t k = 0; k < t->classes; k++)
        fewest = min64(fewest, training_count(t, k));
    const double negligible = NEGLIGIBLE_HEAT * (double)(fewest * t->classes) / (double)t->known;
    bool *is_cold;
    if (!ALLOCATE(is_cold, w->nodes, error))
        return false;
    for (int64_t i = 0; i < w->nodes; i++)
        is_cold[i] = heat_at(net, heat, i)[TOTAL_LANE] < negligible;
    const bool ok = unlabelled_clusters_mark(w, is_cold, clusters, error);
    free(is_cold);
    return ok;
}

bool measure_familiarity(const struct network *net, const struct training *t, const bool *is_right, float *familiarity,
                         struct matrix *clusters, struct error *error)
{
    const struct hierarchy *h = &net->hierarchy;
    struct heat_operator op = {0};
    struct arena arena = {.error = error};
    struct lanes *heat = ARENA_TAKE_ALIGNED(&arena, struct lanes, net->w->nodes);
    double *heats = ARENA_TAKE(&arena, double, t->known), time;
    bool ok = !arena.failed && heat_operator_build(h, &op, error);
    /* A lane for each fold. */
    for (int64_t i = 0; ok && i < t->known; i++)
        heat_add(&op, network_node(net, t->row[i]), t->fold[i], op.whole_volume / (double)t->known, heat);
    ok = ok && heat_diffuse(&op, heat, &time, error);
    const double cold = ok ? find_cold(net, t, heat, is_right, heats) : 0;
    for (int64_t i = 0; ok && i < network_of_rows(net)->nodes; i++) {
        const double total = fmax(0, heat_at(net, heat, i)[TOTAL_LANE]);
        familiarity[i] = total < cold ? (float)(total / cold) : 1;
    }
    ok = ok && (!clusters || mark_clusters(net, t, heat, clusters, error));
    heat_operator_free(&op);
    return arena_free(&arena) && ok;
}
