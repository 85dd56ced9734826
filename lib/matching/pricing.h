/*
 * The search among all pairs for edges that a b-matching ought to consider. Prices are in halves of the fixed-point
 * unit. The *profit* of j to i is the pair's weight, less j's price, less what the odd sets around both already cover.
 */
#ifndef SEEP_MATCHING_PRICING_H
#define SEEP_MATCHING_PRICING_H

#include "matching/fixed_point.h"
#include "matching/odd_sets.h"
#include "matrix/graph.h"
#include "search/scan.h"

/* As a row's level: offer it anything, or leave it out. */
#define LEVEL_ANY (INT64_MIN / 2)
#define LEVEL_NONE INT64_MAX

/* As a row's price: offer it to no one. */
#define PRICE_NONE (INT64_MAX / 4)

struct pricer {
    const struct space *space;
    struct fixed_point scale;
    struct scanner *scanner;
    int32_t *first_twin;
};

struct pricing_request {
    const int64_t *price;
    const struct odd_sets *sets; /* indexed, or NULL */
    int64_t most;                /* new edges for each row */
    int64_t *level;              /* only a profit above it is wanted; it is raised to bound those that were left out */
};

bool pricer_open(struct pricer *pricer, const struct space *space, struct fixed_point scale, struct error *error);
void pricer_free(struct pricer *pricer);

/*
 * Add each row's most profitable new edges to `candidates`, with whole weights. Ties are spread evenly, and neither
 * they nor the levels depend on the threads. O(rows asked for x distinct rows x columns).
 */
bool pricer_add_edges(const struct pricer *pricer, const struct pricing_request *request, struct graph *candidates,
                      struct error *error);

#endif
