/*
 * How far a search for an augmenting path may go.
 *
 * Run to its end, each of the last searches would cross the whole graph. One that is cut short still leaves tight paths
 * around its root, so with budgets that grow from pass to pass the searches meet half way. But when thousands of roots
 * have no path, one whole search does more for all of them than any number of short ones. So work that is cut short
 * spends credit, and when there is none, a whole search earns it back. Neither way can cost much more than the other.
 */
#ifndef SEEP_MATCHING_SEARCH_BUDGET_H
#define SEEP_MATCHING_SEARCH_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* Both count vertices scanned. */
struct search_budget {
    int64_t limit, credit;
};

static inline struct search_budget search_budget_start(int64_t vertices)
{
    return (struct search_budget){16, 2 * vertices};
}

static inline void search_budget_next_pass(struct search_budget *budget)
{
    budget->limit *= 4;
}

static inline int64_t search_budget_limit(const struct search_budget *budget)
{
    return budget->credit < 0 ? INT64_MAX : budget->limit;
}

static inline void search_budget_account(struct search_budget *budget, int64_t scanned, bool was_cut_short)
{
    if (was_cut_short)
        budget->credit -= scanned;
    else if (budget->credit < 0)
        budget->credit += scanned;
}

#endif
