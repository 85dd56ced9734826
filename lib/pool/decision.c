#include "pool/decision.h"

#include "classify/softmax.h"

enum { SHARE_ITERATIONS = 5 };

/* Shares found so would feed on the learners' own errors, so they stay partly those of the labels. */
static const double MOST_ADAPTATION = 0.6;

int64_t likeliest_class(const float *logits, const double *bias, int64_t classes)
{
    int64_t best = 0;
    for (int64_t k = 1; k < classes; k++)
        best = logits[k] + bias[k] > logits[best] + bias[best] ? k : best;
    return best;
}

double decide(const struct decision_rule *rule, const float *logits, double familiarity, double *probabilities)
{
    const int64_t c = rule->classes;
    const int64_t likeliest = likeliest_class(logits, rule->bias, c);
    int64_t chosen = 0;
    double sum = 0, best = 0;
    for (int64_t k = 0; k < c; k++) {
        const double odds = exp(logits[k] + rule->bias[k] - (logits[likeliest] + rule->bias[likeliest]));
        /* Halfway between the rule that gets most rows right and the one that serves all classes alike. */
        const double merit = odds / sqrt(rule->share[k]);
        sum += probabilities[rule->column[k]] = odds;
        chosen = merit > best ? k : chosen;
        best = merit > best ? merit : best;
    }
    const double chance = probabilities[rule->column[chosen]] / sum, guess = 1 / (double)(c + 1);
    if (chosen != likeliest) {
        const double margin = 1e-6;
        sum += 1 + margin - probabilities[rule->column[chosen]];
        probabilities[rule->column[chosen]] = 1 + margin;
    }
    for (int64_t k = 0; k < c; k++)
        probabilities[rule->column[k]] /= sum;
    /* With one class named there is no rival to measure it against. */
    return c == 1 ? guess * familiarity : fmin(chance, guess + familiarity * (chance - guess));
}

/* 1 if every class has as many labels; 0 once they differ as much as random draws from equal classes would. */
static double evenness(const struct training *t)
{
    const double mean = (double)t->known / (double)t->classes;
    double dispersion = 0;
    for (int64_t k = 0; k < t->classes; k++)
        dispersion += pow((double)training_count(t, k) - mean, 2) / mean / (double)(t->classes - 1);
    return pow(fmax(0, 1 - dispersion), 2);
}

bool adapt_to_shares(const struct training *t, const float *logits, double *bias, struct error *error)
{
    const int64_t c = t->classes;
    const double adaptation = MOST_ADAPTATION * evenness(t);
    struct arena arena = {.error = error};
    float *chances = ARENA_TAKE(&arena, float, t->rows *c);
    double *shift = ARENA_TAKE(&arena, double, c);
    for (int iteration = 0; !arena.failed && adaptation > 0 && iteration < SHARE_ITERATIONS; iteration++) {
        for (int64_t i = 0; i < t->rows; i++)
            for (int64_t k = 0; k < c; k++)
                chances[i * c + k] = logits[i * training_width(t) + k] + (float)(bias[k] + shift[k]);
        softmax_rows(chances, t->rows, c);
        memset(shift, 0, (size_t)c * sizeof *shift);
        for (int64_t i = 0; i < t->rows; i++)
            for (int64_t k = 0; k < c; k++)
                shift[k] += chances[i * c + k] / (double)t->rows;
        for (int64_t k = 0; k < c; k++)
            shift[k] = log(1 - adaptation + adaptation * shift[k] * (double)t->known / (double)training_count(t, k));
    }
    for (int64_t k = 0; !arena.failed && k < c; k++)
        bias[k] += shift[k];
    return arena_free(&arena);
}
