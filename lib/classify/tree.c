#include "classify/tree.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* More labels than this are shared among the trees, so that a forest's size is bounded. */
enum { MOST_TREE_ROWS = 4000 };

struct range {
    int64_t first, end;
};

struct grower {
    const struct matrix *x;
    const struct training *t;
    const struct tree_options *how;
    struct random random;
    int32_t *rows;  /* those of a node are consecutive, and in order of class */
    int32_t *spare; /* as long */
    float *values;  /* of one column at the node's rows */
    int64_t *columns;
    double *weight;                 /* of a label of each class */
    struct range *ranges, *classes; /* the rows of each node; and of each class within the node at hand */
    int64_t class_count;
};

static float value_at(const struct grower *g, int64_t at, int64_t column)
{
    return ((const float *)g->x->values)[g->rows[at] * g->x->columns + column];
}

static int32_t class_at(const struct grower *g, int64_t at)
{
    return g->t->label[g->rows[at]];
}

/* Each class keeps about one label at least. */
static int64_t choose_rows(struct grower *g, int64_t model)
{
    const struct training *t = g->t;
    const double share = fmin(g->how->share, (double)MOST_TREE_ROWS / (double)t->known);
    int64_t count = 0;
    training_counts(t, model, g->weight);
    for (int64_t k = 0; k < t->classes; k++) {
        const double chance = share + (1 - share) / g->weight[k];
        for (int64_t i = t->class_start[k]; i < t->class_start[k + 1]; i++)
            if (training_uses(t, model, i) && (random_uniform(&g->random) < chance || count == 0))
                g->rows[count++] = (int32_t)i;
        g->weight[k] = 1 / g->weight[k];
    }
    return count;
}

/* Returns the class of the greatest weight. */
static int32_t list_classes(struct grower *g, struct range node)
{
    int32_t best = 0;
    double heaviest = 0;
    g->class_count = 0;
    for (int64_t first = node.first, end = first; first < node.end; first = end) {
        const int32_t class = class_at(g, first);
        while (end < node.end && class_at(g, end) == class)
            end++;
        g->classes[g->class_count++] = (struct range){first, end};
        if (g->weight[class] * (double)(end - first) > heaviest) {
            heaviest = g->weight[class] * (double)(end - first);
            best = class;
        }
    }
    return best;
}

/* The weight on each side less its Gini impurity. */
static double purity(const struct grower *g, float cut)
{
    double total[2] = {0}, squares[2] = {0};
    for (const struct range *class = g->classes; class < g->classes + g->class_count; class ++) {
        int32_t above = 0;
        for (int64_t at = class->first; at < class->end; at++)
            above += g->values[at] > cut;
        const double weight = g->weight[class_at(g, class->first)];
        const double side[2] = {weight * (double)(class->end - class->first - above), weight * above};
        for (int s = 0; s < 2; s++) {
            total[s] += side[s];
            squares[s] += side[s] * side[s];
        }
    }
    return squares[0] / total[0] + squares[1] / total[1];
}

/* A cut with some of the node's values on each side, which run from low to high. */
static float draw_cut(struct grower *g, struct range node, float low, float high)
{
    if (g->how->cuts_by_rank) {
        const float one = g->values[node.first + random_below(&g->random, node.end - node.first)];
        const float other = g->values[node.first + random_below(&g->random, node.end - node.first)];
        if (one != other) {
            low = one < other ? one : other;
            high = one < other ? other : one;
        }
    }
    const float cut = low + (float)random_uniform(&g->random) * (high - low);
    return cut < high ? cut : low;
}

/* Leaves the cut as it is if the node's rows are all the same. */
static void choose_cut(struct grower *g, struct range node, struct tree_node *chosen)
{
    double best = 0;
    for (int64_t drawn = 0, tried = 0; drawn < g->x->columns && tried < g->how->columns; drawn++) {
        random_choose(&g->random, g->columns + drawn, g->x->columns - drawn, 1);
        float low = INFINITY, high = -INFINITY;
        for (int64_t at = node.first; at < node.end; at++) {
            const float value = g->values[at] = value_at(g, at, g->columns[drawn]);
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        tried += low < high;
        for (int64_t n = 0; low < high && n < g->how->cuts; n++) {
            const float cut = draw_cut(g, node, low, high);
            const double gain = purity(g, cut);
            if (gain > best) {
                best = gain;
                chosen->column = (int32_t)g->columns[drawn];
                chosen->cut = cut;
            }
        }
    }
}

/* Returns where the rows above the cut begin. */
static int64_t partition(struct grower *g, struct range node, const struct tree_node *by)
{
    int64_t below = node.first, above = 0;
    for (int64_t at = node.first; at < node.end; at++)
        if (value_at(g, at, by->column) > by->cut)
            g->spare[above++] = g->rows[at];
        else
            g->rows[below++] = g->rows[at];
    memcpy(g->rows + below, g->spare, (size_t)above * sizeof *g->rows);
    return below;
}

static void grow_nodes(struct grower *g, struct tree *tree)
{
    tree->count = 1;
    for (int32_t n = 0; n < tree->count; n++) {
        const struct range rows = g->ranges[n];
        struct tree_node *node = &tree->nodes[n];
        *node = (struct tree_node){.next = n, .cut = LEAF_CUT, .class = list_classes(g, rows)};
        if (g->class_count > 1)
            choose_cut(g, rows, node);
        if (node->cut == LEAF_CUT)
            continue;
        const int64_t middle = partition(g, rows, node);
        node->next = (int32_t)tree->count;
        g->ranges[tree->count++] = (struct range){rows.first, middle};
        g->ranges[tree->count++] = (struct range){middle, rows.end};
    }
}

bool tree_grow(const struct matrix *x, const struct training *t, int64_t model, const struct tree_options *how,
               struct random random, struct tree *tree, struct error *error)
{
    struct grower g = {x, t, how, .random = random};
    struct arena arena = {.error = error};
    g.rows = ARENA_TAKE(&arena, int32_t, t->known);
    g.weight = ARENA_TAKE(&arena, double, t->classes);
    const int64_t count = arena.failed ? 0 : choose_rows(&g, model);
    g.spare = ARENA_TAKE(&arena, int32_t, count);
    g.values = ARENA_TAKE(&arena, float, count);
    g.columns = ARENA_TAKE(&arena, int64_t, x->columns);
    g.ranges = ARENA_TAKE(&arena, struct range, 2 * count);
    g.classes = ARENA_TAKE(&arena, struct range, t->classes);
    const bool ok = !arena.failed && ALLOCATE(tree->nodes, 2 * count, error);
    if (ok) {
        for (int64_t j = 0; j < x->columns; j++)
            g.columns[j] = j;
        g.ranges[0] = (struct range){0, count};
        grow_nodes(&g, tree);
    }
    return arena_free(&arena) && ok;
}

void tree_vote(const struct tree *tree, const float *x, int64_t rows, int64_t columns, float *votes, int64_t stride)
{
    /* Rows descend side by side and without branches, which no processor could foresee. */
    enum { ABREAST = 8 };
    const struct tree_node *nodes = tree->nodes;
    for (int64_t first = 0; first < rows; first += ABREAST) {
        const float *row[ABREAST];
        int32_t at[ABREAST] = {0};
        for (int r = 0; r < ABREAST; r++)
            row[r] = x + min64(first + r, rows - 1) * columns;
        for (int32_t moved = 1; moved;) {
            moved = 0;
#pragma GCC unroll 8
            for (int r = 0; r < ABREAST; r++) {
                const int32_t next = nodes[at[r]].next + (row[r][nodes[at[r]].column] > nodes[at[r]].cut);
                moved |= next ^ at[r];
                at[r] = next;
            }
        }
        for (int r = 0; r < min64(ABREAST, rows - first); r++)
            votes[(first + r) * stride + nodes[at[r]].class]++;
    }
}
