/* Two ensembles of trees: extremely randomised ones, whose borders are smooth, and a forest that seeks the best cuts.
 */
#include "base/memory.h"
#include "base/numbers.h"
#include "classify/classifier.h"
#include "classify/tree.h"
#include "propagate/trials.h"

#include <math.h>

/* A fold's model only has to show how good the whole one is, so it has fewer trees. */
enum { TREES = 100, FOLD_TREES = 32, BLOCK_ROWS = 256, NODE_NUMBERS = 3, MOST_COLUMNS_TRIED = 64 };

/* Spread over the classes and added to the shares of the vote, so that a class with no vote is only unlikely. */
static const float VOTE_FLOOR = 0.5F;

struct forest {
    const struct matrix *x;
    const struct training *t;
    struct tree_options how;
    struct tree *trees; /* model 0's, then each fold's */
};

static int64_t first_tree(int64_t model)
{
    return model ? TREES + (model - 1) * FOLD_TREES : 0;
}

static bool grow_one(const void *context, int64_t n, struct error *error)
{
    const struct forest *f = context;
    const int64_t model = n < TREES ? 0 : 1 + (n - TREES) / FOLD_TREES;
    return tree_grow(f->x, f->t, model, &f->how, random_substream(f->t->seed, 1 + n), &f->trees[n], error);
}

/* The logarithms of the shares of the vote. */
static void score_rows(const struct tree *trees, int64_t count, const struct matrix *x, int64_t classes, float *scores,
                       int64_t stride)
{
    float logarithm[TREES + 1];
    for (int64_t votes = 0; votes <= count; votes++)
        logarithm[votes] = logf((float)votes / (float)count + VOTE_FLOOR / (float)classes);
#pragma omp parallel for schedule(dynamic) if (x->rows > BLOCK_ROWS)
    for (int64_t first = 0; first < x->rows; first += BLOCK_ROWS) {
        const int64_t rows = min64(BLOCK_ROWS, x->rows - first);
        float *votes = scores + first * stride;
        for (int64_t e = 0; e < rows * classes; e++)
            votes[e / classes * stride + e % classes] = 0;
        for (int64_t n = 0; n < count; n++)
            tree_vote(&trees[n], (const float *)x->values + first * x->columns, rows, x->columns, votes, stride);
        for (int64_t i = 0; i < rows; i++)
            for (int64_t k = 0; k < classes; k++)
                votes[i * stride + k] = logarithm[(int)votes[i * stride + k]];
    }
}

static void free_trees(struct tree *trees, int64_t count)
{
    for (int64_t n = 0; trees && n < count; n++)
        free(trees[n].nodes);
    free(trees);
}

/* For each tree, its count of nodes; and for each of those its next, its column or class, and its cut. */
static bool keep(const struct tree *trees, struct parameters *kept, struct error *error)
{
    int64_t count = 0;
    for (int64_t n = 0; n < TREES; n++)
        count += 1 + NODE_NUMBERS * trees[n].count;
    if (!parameters_create(kept, count, error))
        return false;
    double *to = kept->at;
    for (const struct tree *tree = trees; tree < trees + TREES; tree++) {
        *to++ = (double)tree->count;
        for (int64_t n = 0; n < tree->count; n++) {
            const struct tree_node node = tree->nodes[n];
            *to++ = node.next;
            *to++ = node.next == n ? node.class : node.column;
            *to++ = node.next == n ? 0 : node.cut;
        }
    }
    return true;
}

static bool train(struct tree_options how, const struct matrix *x, const struct training *t, float *scores,
                  struct parameters *kept, struct error *error)
{
    struct forest f = {x, t, how, NULL};
    const int64_t count = first_tree(t->models);
    const bool ok = ALLOCATE(f.trees, count, error) && run_trials(grow_one, &f, count, 0, error);
    for (int64_t model = 0; ok && model < t->models; model++)
        score_rows(f.trees + first_tree(model), model ? FOLD_TREES : TREES, x, t->classes, scores + model * t->classes,
                   training_width(t));
    const bool is_kept = ok && keep(f.trees, kept, error);
    free_trees(f.trees, count);
    return is_kept;
}

/* Takes its numbers off the front of `kept`. */
static bool read_tree(struct parameters *kept, int64_t columns, int64_t classes, struct tree *tree, struct error *error)
{
    if (kept->count < 1 || !is_whole_between(kept->at[0], 1, min64((kept->count - 1) / NODE_NUMBERS, INT32_MAX)))
        return FAIL_MODEL(error);
    tree->count = (int64_t)kept->at[0];
    if (!ALLOCATE(tree->nodes, tree->count, error))
        return false;
    for (int32_t n = 0; n < tree->count; n++) {
        const double *from = kept->at + 1 + (int64_t)NODE_NUMBERS * n;
        if (from[0] == n && is_whole_between(from[1], 0, classes - 1))
            tree->nodes[n] = (struct tree_node){.next = n, .cut = LEAF_CUT, .class = (int32_t)from[1]};
        else if (is_whole_between(from[0], n + 1, tree->count - 2) && is_whole_between(from[1], 0, columns - 1))
            tree->nodes[n] = (struct tree_node){(int32_t)from[1], (int32_t)from[0], .cut = (float)from[2]};
        else
            return FAIL_MODEL(error);
    }
    kept->at += 1 + NODE_NUMBERS * tree->count;
    kept->count -= 1 + NODE_NUMBERS * tree->count;
    return true;
}

static bool predict(struct parameters kept, const struct matrix *x, int64_t classes, float *scores, struct error *error)
{
    struct tree *trees;
    int64_t count = 0;
    bool ok = ALLOCATE(trees, TREES, error);
    while (ok && count < TREES && (count == 0 || kept.count > 0))
        ok = read_tree(&kept, x->columns, classes, &trees[count++], error);
    if (ok)
        score_rows(trees, count, x, classes, scores, classes);
    free_trees(trees, count);
    return ok;
}

static int64_t root_of(int64_t columns)
{
    return lround(sqrt((double)columns));
}

static bool train_extra_trees(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                              struct error *error)
{
    return train((struct tree_options){root_of(x->columns), 1, false, 1}, x, t, scores, kept, error);
}

/* Breiman's third of the columns, and about as many distinct rows as his bootstrap takes. */
static bool train_forest(const struct matrix *x, const struct training *t, float *scores, struct parameters *kept,
                         struct error *error)
{
    const int64_t tried = max64(max64(2, root_of(x->columns)), min64(x->columns / 3, MOST_COLUMNS_TRIED));
    return train((struct tree_options){tried, 4, true, 0.7}, x, t, scores, kept, error);
}

const struct classifier extra_trees_classifier = {"extra-trees", "trees", .train = train_extra_trees,
                                                  .predict = predict};
const struct classifier forest_classifier = {"forest", "trees", .train = train_forest, .predict = predict};
