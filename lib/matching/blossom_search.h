/* One alternating tree, grown in order of time until a path from its root can be flipped. */
#ifndef SEEP_MATCHING_BLOSSOM_SEARCH_H
#define SEEP_MATCHING_BLOSSOM_SEARCH_H

#include "matching/blossom_state.h"
#include "matching/event_queue.h"
#include "matching/search_budget.h"

struct alternating_tree {
    struct blossoms *m;
    struct event_queue queue; /* an arc becoming tight, or ~blossom whose z reaches 0 */
    int64_t deadline;         /* when the outer vertex `lowest` reaches the floor */
    int32_t lowest;
    struct search_budget budget;
    int64_t scanned;
    bool is_done;
    int32_t *leaders, leader_count; /* of every node that has been labelled */
    bool *is_listed;
};

/*
 * Give root, which lacks exactly one edge, that edge, or else leave a vertex at the floor lacking it. If the search
 * is cut short, only duals and blossoms have changed.
 */
void blossom_search(struct alternating_tree *tree, int32_t root);

#endif
