#include "pool/doubt.h"

#include "pool/decision.h"

/* Each kind of doubt halves with so many labels tested. */
static const double CUT_HALVING = 4, DISAGREEMENT_HALVING = 8;

/* The doubt for each unit of the relative cut, and the most that it gives. */
static const double A_CUT = 2, MOST_FROM_CUT = 0.5;

/* How often two folds' models differ on an unlabelled row, over how often guesses would. */
static double disagreement(const struct ensemble *e)
{
    const struct training *t = &e->training;
    int64_t differ = 0, pairs = 0, best[1 + MOST_FOLDS];
    for (int64_t i = t->known; i < t->rows; i++)
        for (int64_t model = 1; model < t->models; model++) {
            best[model] = likeliest_class(e->logits + i * training_width(t) + model * t->classes, e->bias, t->classes);
            for (int64_t other = 1; other < model; other++, pairs++)
                differ += best[other] != best[model];
        }
    return pairs ? fmin(1, (double)differ / (double)pairs / (1 - 1 / (double)t->classes)) : 0;
}

double ensemble_doubt(const struct ensemble *e)
{
    double tested = 0;
    for (int64_t i = 0; i < e->training.known; i++)
        tested += e->training.fold[i] > 0;
    /* The first is the only sign when no label can be left out: the classes do not follow the graph's clusters. */
    return fmax(fmin(MOST_FROM_CUT, A_CUT * e->least_cut) * CUT_HALVING / (CUT_HALVING + tested),
                disagreement(e) * DISAGREEMENT_HALVING / (DISAGREEMENT_HALVING + tested));
}
