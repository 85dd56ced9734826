#include "matching/blossom_search.h"

#include "matching/blossom_nest.h"

static int label_of(const struct blossoms *m, int32_t node)
{
    return m->vertices[m->nodes[node].leader].label;
}

/* Change a label, and the stored duals so that their present values stay as they are. */
static void set_label(struct alternating_tree *tree, int32_t node, int label)
{
    struct blossoms *m = tree->m;
    struct node *at = &m->nodes[node];
    struct vertex *leader = &m->vertices[at->leader];
    int64_t change = (leader->label - label) * tree->queue.now;
    leader->label = label;
    if (is_blossom(m, node)) {
        at->z += change;
        leader->shared_lift += change;
        if (!is_ground(at->base))
            m->offset[m->reverse[at->base]] = m->offset[at->base] += 2 * change;
    } else {
        leader->y -= change;
    }
}

/* When the arc from v becomes tight under the present labels; INT64_MAX if never. */
static inline int64_t tight_time(const struct blossoms *m, int32_t v, int64_t arc)
{
    int32_t u = m->g->neighbour[arc];
    const struct vertex *here = leader_of(m, v), *there = leader_of(m, u);
    if (here == there)
        return INT64_MAX;
    int rate = here->label * arc_kind(m, here->top, arc);
    if (there->label != UNLABELLED)
        rate += there->label * arc_kind(m, there->top, m->reverse[arc]);
    if (rate <= 0)
        return INT64_MAX;
    int64_t duals = m->vertices[v].y + m->vertices[u].y;
    int64_t slack = (m->matched[arc] ? -duals : duals) - lift_of(m, v) - lift_of(m, u) + m->offset[arc];
    return rate == 2 ? slack / 2 : slack;
}

static void watch_arc(struct alternating_tree *tree, int32_t v, int64_t arc)
{
    int64_t time = tight_time(tree->m, v, arc);
    if (time < tree->deadline)
        event_queue_add(&tree->queue, time, arc);
}

/* The vertices of a node, which may now be inside another, have begun to lose slack faster. */
static void watch_vertices(struct alternating_tree *tree, int32_t node)
{
    const struct blossoms *m = tree->m;
    tree->scanned += m->nodes[node].size;
    for (int32_t k = 0, v = m->nodes[node].first; k < m->nodes[node].size; k++, v = m->vertices[v].next) {
        if (leader_of(m, v)->label == OUTER && dual_of(m, v) - m->floor < tree->deadline) {
            tree->deadline = dual_of(m, v) - m->floor;
            tree->lowest = v;
        }
        for (int64_t arc = m->g->start[v]; arc < m->g->start[v + 1]; arc++)
            watch_arc(tree, v, arc);
    }
}

static void watch_node(struct alternating_tree *tree, int32_t node)
{
    const struct blossoms *m = tree->m;
    if (is_blossom(m, node) && label_of(m, node) == INNER) {
        watch_arc(tree, arc_tail(m, m->nodes[node].base), m->nodes[node].base);
        event_queue_add(&tree->queue, m->nodes[node].z, ~(int64_t)node);
    } else {
        watch_vertices(tree, node);
    }
}

/* The label is the one under which the entry arc stays tight. */
static void attach(struct alternating_tree *tree, int32_t node, int64_t entry)
{
    struct node *at = &tree->m->nodes[node];
    at->entry = entry;
    set_label(tree, node, -arc_kind(tree->m, node, entry));
    if (!tree->is_listed[at->leader]) {
        tree->is_listed[at->leader] = true;
        tree->leaders[tree->leader_count++] = at->leader;
    }
}

static int32_t parent_of(const struct blossoms *m, int32_t node)
{
    return is_ground(m->nodes[node].entry) ? NO_NODE : head_node(m, m->nodes[node].entry);
}

/* Leave the duals where they are now. Nodes keep their entries. */
static void end_search(struct alternating_tree *tree)
{
    for (int32_t k = 0; k < tree->leader_count; k++) {
        set_label(tree, leader_of(tree->m, tree->leaders[k])->top, UNLABELLED);
        tree->is_listed[tree->leaders[k]] = false;
    }
    tree->leader_count = 0;
    tree->is_done = true;
}

/* Flip the path from the root to v, and add `change` to what v lacks. */
static void augment(struct alternating_tree *tree, int32_t v, int change)
{
    struct blossoms *m = tree->m;
    end_search(tree);
    m->vertices[v].deficit += change;
    for (int64_t out = ~(int64_t)v;;) {
        int32_t node = tail_node(m, out);
        int64_t in = m->nodes[node].entry;
        blossom_pass(m, node, in, out);
        if (is_ground(in)) {
            m->vertices[arc_tail(m, in)].deficit--;
            return;
        }
        blossom_flip(m, in);
        out = m->reverse[in];
    }
}

static void grow_tree(struct alternating_tree *tree, int64_t entry)
{
    struct blossoms *m = tree->m;
    int32_t node = tail_node(m, entry);
    bool is_lacking = !is_blossom(m, node) && m->vertices[node].deficit > 0;
    m->nodes[node].entry = entry;
    if (is_blossom(m, node) && is_ground(m->nodes[node].base)) {
        augment(tree, arc_tail(m, m->nodes[node].base), -1);
    } else if (is_lacking && !m->matched[entry]) {
        augment(tree, node, -1);
    } else if (is_lacking && dual_of(m, node) == m->floor) {
        augment(tree, node, +1);
    } else {
        attach(tree, node, entry);
        watch_node(tree, node);
    }
}

/* Climb from both nodes in turn, so that the cost is that of the cycle and not of the tree. */
static int32_t common_ancestor(struct blossoms *m, int32_t a, int32_t b)
{
    for (m->visits++;;) {
        if (a != NO_NODE) {
            if (m->nodes[a].visit == m->visits)
                return a;
            m->nodes[a].visit = m->visits;
            a = parent_of(m, a);
        }
        int32_t other = a;
        a = b;
        b = other;
    }
}

static void link_siblings(struct blossoms *m, int64_t arc)
{
    int32_t from = tail_node(m, arc), to = head_node(m, arc);
    m->nodes[from].sibling = to;
    m->nodes[from].forward = arc;
    m->nodes[to].backward = m->reverse[arc];
}

/* A tight arc has closed a cycle in the tree. */
static void shrink_cycle(struct alternating_tree *tree, int64_t arc)
{
    struct blossoms *m = tree->m;
    int32_t base_child = common_ancestor(m, tail_node(m, arc), head_node(m, arc));
    link_siblings(m, arc);
    for (int32_t c = tail_node(m, arc); c != base_child; c = parent_of(m, c))
        link_siblings(m, m->reverse[m->nodes[c].entry]);
    for (int32_t c = head_node(m, arc); c != base_child; c = parent_of(m, c))
        link_siblings(m, m->nodes[c].entry);

    /* All the arcs of an outer blossom are watched already. */
    int64_t base = m->nodes[base_child].entry, unwatched = 0;
    int32_t c = base_child, lacking = NO_NODE;
    do {
        if (!is_blossom(m, c) || label_of(m, c) == INNER)
            m->walk[unwatched++] = c;
        if (!is_blossom(m, c) && m->vertices[c].deficit > 0 && base != ~(int64_t)c)
            lacking = c;
        set_label(tree, c, UNLABELLED);
        c = m->nodes[c].sibling;
    } while (c != base_child);

    int32_t blossom = blossom_shrink(m, base_child, base);
    attach(tree, blossom, base);
    if (lacking != NO_NODE) {
        /* The way round the cycle reaches it by an unmatched edge. That leaves the blossom without a base. */
        augment(tree, lacking, -1);
        blossom_open(m, blossom);
        return;
    }
    for (int64_t k = 0; k < unwatched; k++)
        watch_vertices(tree, (int32_t)m->walk[k]);
}

/* An inner blossom's z has reached 0. The children on the way from its entry to its base stay in the tree. */
static void expand(struct alternating_tree *tree, int32_t blossom)
{
    struct blossoms *m = tree->m;
    int64_t entry = m->nodes[blossom].entry;
    set_label(tree, blossom, UNLABELLED);
    int32_t base_child = blossom_open(m, blossom), first = tail_node(m, entry);
    int64_t length = blossom_walk(m, first, arc_kind(m, first, entry), base_child);
    bool goes_all_round = first == base_child && length > 0;

    attach(tree, first, entry);
    for (int64_t k = 0; k < length - goes_all_round; k++)
        attach(tree, head_node(m, m->walk[k]), m->reverse[m->walk[k]]);
    int32_t c = first;
    do {
        watch_node(tree, c);
        c = m->nodes[c].sibling;
    } while (c != first);
    if (goes_all_round)
        shrink_cycle(tree, m->walk[length - 1]);
}

/* Events are not withdrawn when labels change, so each is checked against the present. */
static void handle(struct alternating_tree *tree, int64_t item)
{
    struct blossoms *m = tree->m;
    if (item < 0) {
        int32_t blossom = (int32_t)~item;
        const struct vertex *leader = leader_of(m, m->nodes[blossom].first);
        if (leader->top == blossom && leader->label == INNER && m->nodes[blossom].z == tree->queue.now)
            expand(tree, blossom);
    } else if (tight_time(m, arc_tail(m, item), item) == tree->queue.now) {
        if (label_of(m, tail_node(m, item)) == UNLABELLED)
            grow_tree(tree, item);
        else if (label_of(m, head_node(m, item)) == UNLABELLED)
            grow_tree(tree, m->reverse[item]);
        else
            shrink_cycle(tree, item);
    }
}

void blossom_search(struct alternating_tree *tree, int32_t root)
{
    event_queue_clear(&tree->queue);
    tree->deadline = INT64_MAX;
    tree->is_done = false;
    tree->scanned = 0;
    int32_t node = leader_of(tree->m, root)->top;
    attach(tree, node, ~(int64_t)root);
    watch_node(tree, node);
    bool is_cut_short = false;
    for (int64_t next; !tree->is_done && !tree->queue.failed;) {
        if (tree->scanned > search_budget_limit(&tree->budget)) {
            is_cut_short = true;
            end_search(tree);
        } else if (event_queue_take(&tree->queue, tree->deadline, &next)) {
            handle(tree, next);
        } else {
            tree->queue.now = tree->deadline;
            augment(tree, tree->lowest, +1);
        }
    }
    search_budget_account(&tree->budget, tree->scanned, is_cut_short);
}
