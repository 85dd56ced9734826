#include "pool/familiarity.h"

#include "laplacian/heat.h"

/*
 * A row is cold under a share of the heat that every row would have, were it spread evenly. The share rises from the
 * first of these to the second with the labels, and is halfway at so many.
 */
static const double LEAST_COLD = 0.1, MOST_COLD = 0.5, HALFWAY_LABELS = 20;

/* But no more than this share of the labels that came out right may have been cold when they were left out. */
static const double MOST_COLD_AND_RIGHT = 0.05;

/* `heats` is scratch for each known row. */
static double find_cold(const struct hierarchy *h, const struct training *t, const struct lanes *heat,
                        const bool *is_right, double *heats)
{
    int64_t count = 0;
    for (int64_t i = 0; i < t->known; i++) {
        for (int fold = 0; is_right[i] && fold < t->models; fold++)
            heats[count] += fold != t->fold[i] ? heat[h->place[t->row[i]]].at[fold] : 0;
        count += is_right[i];
    }
    qsort(heats, (size_t)count, sizeof *heats, compare_doubles);
    const double cold = LEAST_COLD + (MOST_COLD - LEAST_COLD) * (double)count / ((double)count + HALFWAY_LABELS);
    return count ? fmin(cold, heats[(int64_t)(MOST_COLD_AND_RIGHT * (double)count)]) : cold;
}

bool measure_familiarity(const struct network *net, const struct training *t, const bool *is_right, float *familiarity,
                         struct error *error)
{
    const struct hierarchy *h = &net->hierarchy;
    struct heat_operator op = {0};
    struct pool pool = {.error = error};
    struct lanes *heat = POOL_TAKE_ALIGNED(&pool, struct lanes, net->w->nodes);
    double *heats = POOL_TAKE(&pool, double, t->known), time;
    bool ok = !pool.failed && heat_operator_build(h, &op, error);
    /* A lane for each fold. */
    for (int64_t i = 0; ok && i < t->known; i++)
        heat_add(&op, t->row[i], t->fold[i], op.whole_volume / (double)t->known, heat);
    ok = ok && heat_diffuse(&op, heat, &time, error);
    const double cold = ok ? find_cold(h, t, heat, is_right, heats) : 0;
    for (int64_t i = 0; ok && i < net->w->nodes; i++) {
        const double total = fmax(0, heat[h->place[i]].at[TOTAL_LANE]);
        familiarity[i] = total < cold ? (float)(total / cold) : 1;
    }
    heat_operator_free(&op);
    return pool_free(&pool) && ok;
}
