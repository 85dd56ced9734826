/* The parameters of Algorithm 1 of Li and Fu (2013). */
#ifndef SEEP_CODE_LRCB_OPTIONS_H
#define SEEP_CODE_LRCB_OPTIONS_H

#include <stdint.h>

struct lrcb_options {
    double lambda1; /* the price of noise */
    double lambda2; /* the reward for agreeing with the matching; 0 leaves the matching out */
    int64_t b, rank;
};

static inline struct lrcb_options lrcb_defaults(void)
{
    return (struct lrcb_options){.lambda1 = 2, .lambda2 = 0.03, .b = 5, .rank = 100};
}

#endif
