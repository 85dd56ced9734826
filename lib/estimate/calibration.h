/*
 * How often a prediction of a given confidence is right: Platt scaling, as a Bayesian logistic regression of the test
 * cases on the logit of their confidence. It conditions on the confidence, so it bears cases that are harder than most.
 */
#ifndef SEEP_ESTIMATE_CALIBRATION_H
#define SEEP_ESTIMATE_CALIBRATION_H

#include "estimate/evidence.h"

/* A normal distribution over the lines shift + slope x logit(confidence). */
struct calibration {
    double shift, slope;
    double shift_variance, covariance, slope_variance;
};

/* The posterior, by Laplace's approximation. O(cases). */
struct calibration calibration_fit(const struct evidence *evidence);

/* That of one class, from the overall one and the cases that were predicted to be of the class. */
struct calibration calibration_of_class(const struct calibration *overall, const struct test_case *cases,
                                        int64_t count);

/* Sums over a set of predictions. Start from {0}. */
struct tally {
    int64_t rows;
    double right;              /* expected */
    double by_shift, by_slope; /* its derivatives */
};

void tally_add(struct tally *tally, const struct calibration *line, double confidence);

/* The share of them that is right, so many standard deviations above its estimate. There must be a row. */
double tally_share(const struct tally *tally, const struct calibration *line, double deviations);

#endif
