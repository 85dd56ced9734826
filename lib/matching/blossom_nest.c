#include "matching/blossom_nest.h"

void blossom_flip(struct blossoms *m, int64_t arc)
{
    int64_t back = m->reverse[arc];
    int64_t duals = m->vertices[m->g->neighbour[arc]].y + m->vertices[m->g->neighbour[back]].y;
    m->offset[back] = m->offset[arc] += m->matched[arc] ? -2 * duals : 2 * duals;
    m->matched[back] = m->matched[arc] = !m->matched[arc];
}

void blossom_pass(struct blossoms *m, int32_t node, int64_t in, int64_t out)
{
    if (is_blossom(m, node))
        m->nodes[node].base = m->nodes[node].base == in ? out : in;
}

/* Put a node's vertices under another leader without changing their lifts. */
static void change_leader(struct blossoms *m, const struct node *node, int32_t leader, int64_t old_shared_lift)
{
    for (int32_t k = 0, v = node->first; k < node->size; k++, v = m->vertices[v].next) {
        m->vertices[v].lift += old_shared_lift - m->vertices[leader].shared_lift;
        m->vertices[v].leader = leader;
    }
}

int32_t blossom_shrink(struct blossoms *m, int32_t child, int64_t base)
{
    struct node *nodes = m->nodes;
    int32_t blossom = m->unused, largest = child;
    m->unused = nodes[blossom].sibling;

    struct node made = {.first = nodes[child].first, .last = nodes[child].last, .size = nodes[child].size};
    for (int32_t c = nodes[child].sibling; c != child; c = nodes[c].sibling) {
        m->vertices[made.last].next = nodes[c].first;
        made.last = nodes[c].last;
        made.size += nodes[c].size;
        if (nodes[c].size > nodes[largest].size)
            largest = c;
    }
    made.leader = nodes[largest].leader;
    made.child = child;
    made.base = made.settled_base = base;
    nodes[blossom] = made;

    for (int32_t c = nodes[largest].sibling; c != largest; c = nodes[c].sibling)
        change_leader(m, &nodes[c], made.leader, m->vertices[nodes[c].leader].shared_lift);
    m->vertices[made.leader].top = blossom;
    return blossom;
}

/* At the base child both arcs of the ring are of one kind; at any other they differ. */
int64_t blossom_walk(struct blossoms *m, int32_t child, int kind, int32_t base_child)
{
    for (int64_t length = 0;; length++) {
        const struct node *node = &m->nodes[child];
        bool goes_forward = arc_kind(m, child, node->forward) != kind;
        if (child == base_child && !goes_forward)
            return length;
        int64_t arc = m->walk[length] = goes_forward ? node->forward : node->backward;
        child = head_node(m, arc);
        kind = arc_kind(m, child, m->reverse[arc]);
    }
}

/* Paths have moved the base since the blossom was shrunk. Their net effect inside is one walk from new base to old. */
static void settle(struct blossoms *m, const struct node *blossom)
{
    int32_t child = tail_node(m, blossom->base);
    int kind_before = is_blossom(m, child) ? 1 : -arc_kind(m, child, blossom->base);
    int64_t length = blossom_walk(m, child, kind_before, blossom->child), in = blossom->base;
    for (int64_t k = 0; k < length; k++) {
        blossom_pass(m, tail_node(m, in), in, m->walk[k]);
        blossom_flip(m, m->walk[k]);
        in = m->reverse[m->walk[k]];
    }
    blossom_pass(m, blossom->child, in, blossom->settled_base);
}

int32_t blossom_open(struct blossoms *m, int32_t blossom)
{
    struct node *opened = &m->nodes[blossom];
    int32_t c = opened->child;
    do {
        const struct node *child = &m->nodes[c];
        if (child->leader != opened->leader) {
            m->vertices[child->leader].shared_lift = 0;
            change_leader(m, child, child->leader, m->vertices[opened->leader].shared_lift);
        }
        m->vertices[child->leader].top = c;
        c = child->sibling;
    } while (c != opened->child);

    if (opened->base != opened->settled_base)
        settle(m, opened);
    opened->sibling = m->unused;
    m->unused = blossom;
    return tail_node(m, opened->base);
}
