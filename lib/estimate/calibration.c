#include "estimate/calibration.h"

#include <math.h>

enum { MOST_STEPS = 100 };

/* No confidence counts as nearer than this to 0 or 1. */
static const double LEAST_DOUBT = 1e-3;

/* A pool's confidence is taken at its word, with these deviations. */
static const struct calibration POOLED_PRIOR = {0, 1, 0.6 * 0.6, 0, 0.2 * 0.2};

/* Checked rows are to speak for themselves; and a propagator's confidence only ranks the rows. */
static const struct calibration CHECKED_PRIOR = {0, 1, 1.5 * 1.5, 0, 0.3 * 0.3};
static const struct calibration UNPOOLED_PRIOR = {0, 0.5, 2 * 2, 0, 0.5 * 0.5};

/*
 * The pool was fitted to the labels that it left out, so each counts as half a case. Those that are no random sample
 * may differ from the other rows in ways that the confidence does not show, so all together they are worth at most so
 * many.
 */
static const struct {
    double each, all;
} WORTH[TEST_ORIGINS] = {[TEST_GIVEN] = {0.5, 500},
                         [TEST_PICKED] = {0.5, 50},
                         [TEST_RANDOM] = {0.5, INFINITY},
                         [TEST_CHECKED] = {1, INFINITY}};

/*
 * The other rows are predicted from all the labels, and so by another model than the left-out ones were. The variance
 * that this adds to the shift and the slope; and more for the shift, divided by the labels, since one of a few can
 * change the model much.
 */
static const double TRANSFER_VARIANCE = 0.12 * 0.12, ONE_LABELS_VARIANCE = 4;

/* How far a class's shift lies from the common one; and how far its left-out labels may mislead. */
static const double CLASS_DEVIATION = 1, CLASS_TRANSFER_VARIANCE = 0.4 * 0.4;

static double logit(double p)
{
    p = fmin(1 - LEAST_DOUBT, fmax(LEAST_DOUBT, p));
    return log(p / (1 - p));
}

static double logistic(double x)
{
    return 1 / (1 + exp(-x));
}

/* Between a covariance matrix and a precision matrix. */
static struct calibration inverted(struct calibration m)
{
    const double determinant = m.shift_variance * m.slope_variance - m.covariance * m.covariance;
    return (struct calibration){m.shift, m.slope, m.slope_variance / determinant, -m.covariance / determinant,
                                m.shift_variance / determinant};
}

/* Newton's method, with steps short enough that it cannot overshoot where the likelihood is flat. */
static struct calibration posterior(const struct calibration *prior, const struct test_case *cases, int64_t count)
{
    const double longest_step = 1, tolerance = 1e-9;
    double weight[TEST_ORIGINS] = {0};
    for (int64_t i = 0; i < count; i++)
        weight[cases[i].origin]++;
    for (int origin = 0; origin < TEST_ORIGINS; origin++)
        weight[origin] = 1 / (1 / WORTH[origin].each + weight[origin] / WORTH[origin].all);

    struct calibration line = *prior;
    for (int step = 0; step < MOST_STEPS; step++) {
        struct calibration h = inverted(*prior);
        const double shift_off = prior->shift - line.shift, slope_off = prior->slope - line.slope;
        double by_shift = h.shift_variance * shift_off + h.covariance * slope_off;
        double by_slope = h.covariance * shift_off + h.slope_variance * slope_off;
        for (const struct test_case *test = cases; test < cases + count; test++) {
            const double x = logit(test->confidence), p = logistic(line.shift + line.slope * x);
            const double residual = weight[test->origin] * ((test->predicted == test->actual) - p);
            const double curvature = weight[test->origin] * p * (1 - p);
            by_shift += residual;
            by_slope += residual * x;
            h.shift_variance += curvature;
            h.covariance += curvature * x;
            h.slope_variance += curvature * x * x;
        }
        h = inverted(h);
        const double shift_step = h.shift_variance * by_shift + h.covariance * by_slope;
        const double slope_step = h.covariance * by_shift + h.slope_variance * by_slope;
        const double length = fabs(shift_step) + logit(1) * fabs(slope_step),
                     scale = 1 / fmax(1, length / longest_step);
        h.shift = line.shift + scale * shift_step;
        h.slope = line.slope + scale * slope_step;
        line = h;
        if (length < tolerance)
            break;
    }
    return line;
}

struct calibration calibration_fit(const struct evidence *evidence)
{
    const struct calibration *prior = !evidence->is_pooled   ? &UNPOOLED_PRIOR
                                      : evidence->is_checked ? &CHECKED_PRIOR
                                                             : &POOLED_PRIOR;
    int64_t left_out = 0;
    while (left_out < evidence->count && evidence->at[left_out].origin != TEST_CHECKED)
        left_out++;
    struct calibration line = posterior(prior, evidence->at, left_out);
    if (left_out > 0) {
        line.shift_variance += TRANSFER_VARIANCE + ONE_LABELS_VARIANCE / (double)left_out;
        line.slope_variance += TRANSFER_VARIANCE;
    }
    return posterior(&line, evidence->at + left_out, evidence->count - left_out);
}

struct calibration calibration_of_class(const struct calibration *overall, const struct test_case *cases, int64_t count)
{
    struct calibration prior = *overall;
    prior.shift_variance += CLASS_DEVIATION * CLASS_DEVIATION;
    struct calibration line = posterior(&prior, cases, count);
    line.shift_variance += count > 0 && cases[count - 1].origin == TEST_CHECKED ? 0 : CLASS_TRANSFER_VARIANCE;
    return line;
}

void tally_add(struct tally *tally, const struct calibration *line, double confidence)
{
    const double x = logit(confidence), p = logistic(line->shift + line->slope * x);
    tally->rows++;
    tally->right += p;
    tally->by_shift += p * (1 - p);
    tally->by_slope += p * (1 - p) * x;
}

/* The delta method, on the logit of the share. The last term of the variance is the luck of these very rows. */
double tally_share(const struct tally *tally, const struct calibration *line, double deviations)
{
    const double a = tally->by_shift, b = tally->by_slope, rows = (double)tally->rows;
    const double variance =
        a * a * line->shift_variance + 2 * a * b * line->covariance + b * b * line->slope_variance + a;
    const double wrong = rows - tally->right;
    if (tally->right <= 0 || wrong <= 0)
        return tally->right / rows;
    return logistic(log(tally->right / wrong) + deviations * sqrt(variance) * rows / (tally->right * wrong));
}
