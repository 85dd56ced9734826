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
struct pace {
    int64_t budget, credit;
};

static inline struct pace pace_start(int64_t vertices)
{
    return (struct pace){16, 2 * vertices};
}

static inline void pace_next_pass(struct pace *pace)
{
    pace->budget *= 4;
}

static inline int64_t pace_budget(const struct pace *pace)
{
    return pace->credit < 0 ? INT64_MAX : pace->budget;
}

static inline void pace_account(struct pace *pace, int64_t scanned, bool was_cut_short)
{
    if (was_cut_short)
        pace->credit -= scanned;
    else if (pace->credit < 0)
        pace->credit += scanned;
}

#endif
