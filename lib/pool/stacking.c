#include "pool/stacking.h"

#include "classify/softmax.h"
#include "pool/learner.h"
#include "pool/minimise.h"

/* So many left-out labels fix a dozen weights well enough. */
enum { MOST_CASES = 4000, TEMPERATURES = 21 };

/* The learners weigh the classes alike, but borders still lean away from a class with many labels: so not 1. */
static const double SHARE_POWER = 0.4;

/* The chance that a label is wrong, which bounds what one of them can cost a learner. */
static const double LABEL_NOISE = 0.02;

/* The prior on the logarithm of a learner's inverse temperature, at unit spread; and the steps of its search. */
static const double USUAL_SHARPNESS = 0.5;
static const double SHARPNESS_DEVIATION = 0.5, SHARPNESS_STEP = 0.25;

/* With no label left out, the sharpness of the pool. */
static const double UNTESTED_SHARPNESS = 2.5;

/* Likelihoods are tempered by this over the root of their count, since the left-out scores are far from independent. */
static const double TEMPERING = 1.5, PRIOR_CASES = 4;

/* Stacking pays this many nats for each unit of Kullback-Leibler divergence from the average. */
static const double PULL_TO_AVERAGE = 10;

/* The share that the average spreads evenly, so that stacking can call on a learner that is poor alone. */
static const double EVEN_SHARE = 0.02;

/* The deviation of the prior on a class's bias. */
static const double BIAS_DEVIATION = 0.7;

/* A learner with less than this share of the weight is dropped. */
static const double LEAST_SHARE = 0.015;

struct problem {
    const struct training *t;
    const struct candidate *candidates;
    int count;
    int64_t cases, *row; /* the known rows that were left out */
    float *left;         /* count x cases x classes */
    float *logits;       /* cases x classes */
    double *offset, *bias;
    double average[MOST_LEARNERS];
    bool fits_bias;
};

/* The priors count for more as more of the classes are untested. */
static void average_weights(const struct training *t, const struct candidate *candidates, int count, int64_t cases,
                            const double *loss, double *weight)
{
    const double untested = training_untested_share(t);
    double greatest = -INFINITY, sum = 0;
    const double tempering = TEMPERING / sqrt((double)cases + PRIOR_CASES);
    for (int n = 0; n < count; n++) {
        weight[n] = (tempering + untested * untested) * candidates[n].prior - tempering * (loss ? loss[n] : 0);
        greatest = fmax(greatest, weight[n]);
    }
    for (int n = 0; n < count; n++)
        sum += weight[n] = exp(weight[n] - greatest);
    for (int n = 0; n < count; n++)
        weight[n] /= sum;
}

/* The others take up the dropped weight, so that the pool stays as sharp. */
static void keep_weights(struct candidate *candidates, int count, const double *weight)
{
    double total = 0, kept = 0;
    for (int n = 0; n < count; n++)
        total += weight[n];
    for (int n = 0; n < count; n++)
        kept += candidates[n].weight = weight[n] >= LEAST_SHARE * total ? weight[n] : 0;
    for (int n = 0; n < count; n++)
        candidates[n].weight *= total / kept;
}

void weigh_by_priors(const struct training *t, struct candidate *candidates, int count)
{
    double weight[MOST_LEARNERS];
    average_weights(t, candidates, count, 0, NULL, weight);
    for (int n = 0; n < count; n++)
        weight[n] *= UNTESTED_SHARPNESS;
    keep_weights(candidates, count, weight);
}

/* The negative log-likelihood of the labels. It leaves its derivative by each logit in p->logits. */
static double left_out_loss(struct problem *p, const double *weight, const double *bias)
{
    const int64_t c = p->t->classes, cells = p->cases * c;
    for (int64_t i = 0; i < p->cases; i++)
        for (int64_t k = 0; k < c; k++)
            p->logits[i * c + k] = (float)bias[k];
    for (int n = 0; n < p->count; n++) {
        const float factor = (float)weight[n], *left = p->left + n * cells;
        for (int64_t e = factor != 0 ? 0 : cells; e < cells; e++)
            p->logits[e] += factor * left[e];
    }
    softmax_rows(p->logits, p->cases, c);
    double loss = 0;
    for (int64_t i = 0; i < p->cases; i++) {
        float *row = p->logits + i * c;
        const double own = row[p->t->label[p->row[i]]], chance = own + LABEL_NOISE / (double)c;
        loss -= log(chance);
        row[p->t->label[p->row[i]]] -= 1;
        /* Less would only be slow to multiply. */
        const float pull = own > 1e-9 ? (float)(own / chance) : 0;
        for (int64_t k = 0; k < c; k++)
            row[k] *= pull;
    }
    return loss;
}

/* One learner's loss at its best temperature. */
static double loss_alone(struct problem *p, int learner, double *sharpness)
{
    double weight[MOST_LEARNERS] = {0}, least = INFINITY;
    for (int step = -TEMPERATURES / 2; step <= TEMPERATURES / 2; step++) {
        const double change = step * SHARPNESS_STEP;
        weight[learner] = exp(USUAL_SHARPNESS + change);
        const double loss = left_out_loss(p, weight, p->offset) + pow(change / SHARPNESS_DEVIATION, 2) / 2;
        if (loss < least) {
            least = loss;
            *sharpness = weight[learner];
        }
    }
    return least;
}

static void find_average(struct problem *p)
{
    double loss[MOST_LEARNERS] = {0}, sharpness[MOST_LEARNERS] = {0}, total = 0;
    for (int n = 0; n < p->count; n++)
        loss[n] = loss_alone(p, n, &sharpness[n]);
    average_weights(p->t, p->candidates, p->count, p->cases, loss, p->average);
    for (int n = 0; n < p->count; n++)
        total += p->average[n] *= sharpness[n];
    for (int n = 0; n < p->count; n++)
        p->average[n] += EVEN_SHARE * total / p->count;
}

/*
 * A class with one label is never the answer for a row left out, and must not be pushed down for that. So it has no
 * bias, and those of the others sum to 0.
 */
static void centre_tested_classes(const struct training *t, double *values)
{
    double sum = 0, tested = 0;
    for (int64_t k = 0; k < t->classes; k++) {
        tested += training_count(t, k) > 1;
        sum += training_count(t, k) > 1 ? values[k] : 0;
    }
    for (int64_t k = 0; k < t->classes; k++)
        values[k] = training_count(t, k) > 1 ? values[k] - sum / tested : 0;
}

/* x holds the logarithms of the weights, and then the classes' biases. */
static double penalised_loss(void *context, const double *x, double *gradient)
{
    struct problem *p = context;
    const int64_t c = p->t->classes, cells = p->cases * c;
    double weight[MOST_LEARNERS] = {0};
    for (int n = 0; n < p->count; n++)
        weight[n] = exp(x[n]);
    for (int64_t k = 0; k < c; k++)
        p->bias[k] = p->offset[k] + x[p->count + k];
    double loss = left_out_loss(p, weight, p->bias);
    for (int n = 0; n < p->count; n++) {
        const double log_ratio = x[n] - log(p->average[n]);
        double slope = 0;
        for (int64_t e = 0; e < cells; e++)
            slope += (double)p->logits[e] * p->left[n * cells + e];
        loss += PULL_TO_AVERAGE * weight[n] * (log_ratio - 1);
        gradient[n] = weight[n] * (slope + PULL_TO_AVERAGE * log_ratio);
    }
    for (int64_t k = 0; k < c; k++) {
        const double bias = x[p->count + k], precision = 1 / (BIAS_DEVIATION * BIAS_DEVIATION);
        loss += precision * bias * bias / 2;
        gradient[p->count + k] = precision * bias;
        for (int64_t i = 0; p->fits_bias && i < p->cases; i++)
            gradient[p->count + k] += p->logits[i * c + k];
    }
    centre_tested_classes(p->t, gradient + p->count);
    return loss;
}

/* Every so many of the rows that were left out, so that each class keeps its share. */
static void gather_cases(struct problem *p)
{
    const struct training *t = p->t;
    const int64_t c = t->classes, stride = ceil_div(t->known, MOST_CASES);
    for (int64_t i = 0, seen = 0; i < t->known; i++)
        if (t->fold[i] && seen++ % stride == 0)
            p->row[p->cases++] = i;
    for (int n = 0; n < p->count; n++)
        for (int64_t i = 0; i < p->cases; i++)
            memcpy(p->left + (n * p->cases + i) * c,
                   p->candidates[n].scores + p->row[i] * training_width(t) + t->fold[p->row[i]] * c,
                   (size_t)c * sizeof *p->left);
}

bool stack_candidates(const struct training *t, struct candidate *candidates, int count, double *bias,
                      struct error *error)
{
    const double tolerance = 1e-3;
    const int64_t c = t->classes, most = min64(t->known, MOST_CASES);
    struct problem p = {t, candidates, count, .fits_bias = bias};
    struct arena arena = {.error = error};
    p.row = ARENA_TAKE(&arena, int64_t, most);
    p.left = ARENA_TAKE(&arena, float, count *most *c);
    p.logits = ARENA_TAKE(&arena, float, most *c);
    p.offset = ARENA_TAKE(&arena, double, c);
    p.bias = ARENA_TAKE(&arena, double, c);
    double *x = ARENA_TAKE(&arena, double, count + c);
    if (arena.failed)
        return arena_free(&arena);
    for (int64_t k = 0; k < c; k++)
        p.offset[k] = SHARE_POWER * log((double)training_count(t, k));
    gather_cases(&p);
    find_average(&p);
    for (int n = 0; n < count; n++)
        x[n] = log(p.average[n]);
    const bool ok = minimise(penalised_loss, &p, x, count + c, tolerance, error);
    for (int n = 0; n < count; n++)
        x[n] = exp(x[n]);
    keep_weights(candidates, count, x);
    for (int64_t k = 0; bias && k < c; k++)
        bias[k] = p.offset[k] + x[count + k];
    return arena_free(&arena) && ok;
}
