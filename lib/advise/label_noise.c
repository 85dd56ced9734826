#include "advise/label_noise.h"

#include "base/memory.h"

#include <math.h>

enum { POWERS = 9, RATES = 21 };

/* The grids, with normal priors on the logarithm of the power and on the log-odds of a slip. */
static const double POWER_STEP = 0.25, POWER_DEVIATION = 0.4;
static const double USUAL_SLIP_ODDS = 0.05, RATE_STEP = 0.3, RATE_DEVIATION = 1;

/* No class is ruled out altogether. */
static const double LEAST_CHANCE = 1e-6;

static double grid_point(int place, int count, double step)
{
    return (place - (count - 1) / 2.0) * step;
}

/* The label's own probability at each power. */
static void temper(const double *chances, int64_t classes, int32_t label, double usual_power, double *own)
{
    double sum[POWERS] = {0};
    for (int p = 0; p < POWERS; p++) {
        const double power = usual_power * exp(grid_point(p, POWERS, POWER_STEP)), least = pow(LEAST_CHANCE, power);
        for (int64_t k = 0; k < classes; k++)
            sum[p] += chances[k] > LEAST_CHANCE ? pow(chances[k], power) : least;
        own[p] = fmax(least, pow(chances[label], power)) / sum[p];
    }
}

struct slip_model {
    double if_right, if_wrong; /* the chance of a given label when the true class is that one, and when it is not */
};

static double likelihood(struct slip_model model, double own)
{
    return model.if_right * own + model.if_wrong * (1 - own);
}

static void find_posterior(const double *const *chances, const double *own, int64_t count,
                           const struct slip_model *models, double weight[POWERS][RATES])
{
    double greatest = -INFINITY, sum = 0;
    for (int p = 0; p < POWERS; p++)
        for (int r = 0; r < RATES; r++) {
            weight[p][r] = -pow(grid_point(p, POWERS, POWER_STEP) / POWER_DEVIATION, 2) / 2 -
                           pow(grid_point(r, RATES, RATE_STEP) / RATE_DEVIATION, 2) / 2;
            for (int64_t i = 0; i < count; i++)
                weight[p][r] += chances[i] ? log(likelihood(models[r], own[i * POWERS + p])) : 0;
            greatest = fmax(greatest, weight[p][r]);
        }
    for (int p = 0; p < POWERS; p++)
        for (int r = 0; r < RATES; r++)
            sum += weight[p][r] = exp(weight[p][r] - greatest);
    for (int p = 0; p < POWERS; p++)
        for (int r = 0; r < RATES; r++)
            weight[p][r] /= sum;
}

bool weigh_label_noise(const double *const *chances, int64_t classes, double usual_power, struct advice *labels,
                       struct error *error)
{
    double *own, weight[POWERS][RATES];
    if (!ALLOCATE(own, labels->count * POWERS, error))
        return false;
    struct slip_model models[RATES];
    for (int r = 0; r < RATES; r++) {
        const double odds = USUAL_SLIP_ODDS * exp(grid_point(r, RATES, RATE_STEP));
        models[r] = (struct slip_model){1 / (1 + odds), odds / (1 + odds) / fmax(1, (double)classes - 1)};
    }
#pragma omp parallel for if (labels->count > 1024)
    for (int64_t i = 0; i < labels->count; i++)
        if (chances[i])
            temper(chances[i], classes, labels->at[i].label, usual_power, own + i * POWERS);
    find_posterior(chances, own, labels->count, models, weight);

    for (int64_t i = 0; i < labels->count; i++) {
        struct advice_row *row = &labels->at[i];
        if (!chances[i])
            continue;
        *row = (struct advice_row){.row = row->row, .label = row->label, .suggested = row->label};
        for (int32_t k = 0; k < classes; k++)
            row->suggested = chances[i][k] > chances[i][row->suggested] ? k : row->suggested;
        for (int p = 0; p < POWERS; p++)
            for (int r = 0; r < RATES; r++)
                row->score += weight[p][r] * models[r].if_wrong * (1 - own[i * POWERS + p]) /
                              likelihood(models[r], own[i * POWERS + p]);
    }
    free(own);
    return true;
}
