#include "tune/recipe.h"

#include "base/numbers.h"
#include "base/report.h"
#include "pool/learner.h"
#include "tune/learners.h"

#include <math.h>
#include <string.h>

/*
 * Many edges steady a small graph. Among many rows they label barely better than few, and are most of a run's time and
 * memory, so past MANY_ROWS their number falls with the root of the rows.
 */
enum { MOST_NEIGHBOURS = 20, FEWEST_NEIGHBOURS = 10, MANY_ROWS = 100000 };

struct knn_options usual_neighbours(int64_t rows, enum metric metric)
{
    const int64_t affordable = lrint(MOST_NEIGHBOURS * sqrt(MANY_ROWS / (double)max64(rows, MANY_ROWS)));
    const int64_t k = min64(max64(affordable, FEWEST_NEIGHBOURS), max64(rows / 5, 2));
    return (struct knn_options){.metric = metric, .k = min64(rows - 1, k), .seed = 1};
}

/* The further the k-th neighbour is down the list, the less it should weigh. Fewer edges among many rows are as sharp.
 */
struct reweight_options usual_weights(const struct knn_options *knn, int64_t rows)
{
    const int64_t k = rows > MANY_ROWS ? MOST_NEIGHBOURS : knn->k;
    return (struct reweight_options){.kernel = WEIGHT_LOCAL,
                                     .metric = knn->metric,
                                     .k = knn->k,
                                     .sharpness = fmax(4, 0.4 * (double)k),
                                     .shared = true};
}

static void add_from(const char *from, struct plan *plan)
{
    if (from)
        plan_extend(plan, "--from %s", from);
}

void add_scaling_stage(const struct scaling *how, const char *from, const char *to, struct plan *plan)
{
    const struct {
        bool is_on;
        const char *option;
    } flags[] = {{how->clip, "--clip"},     {how->log, "--log"},
                 {how->tf_idf, "--tf-idf"}, {how->sqrt, "--sqrt"},
                 {how->robust, "--robust"}, {how->rank, "--rank"},
                 {how->centre, "--centre"}, {how->standardise, "--standardise"},
                 {how->range, "--range"},   {how->unit, "--unit"}};
    bool is_needed = how->times != 0;
    for (int k = 0; k < COUNT_OF(flags); k++)
        is_needed |= flags[k].is_on;
    if (!is_needed)
        return;
    plan_add(plan, "normalize");
    for (int k = 0; k < COUNT_OF(flags); k++)
        if (flags[k].is_on)
            plan_add_word(plan, flags[k].option);
    if (how->times != 0)
        plan_extend(plan, "--times %.17g", how->times);
    add_from(from, plan);
    if (to)
        plan_extend(plan, "--to %s", to);
}

/*
 * A missed neighbour costs some accuracy, so the share let go grows as the cost of an exact search does. Among very
 * many rows, the one found in its place is hardly farther, so over the tenfold from MANY_ROWS the share doubles.
 */
static double usual_recall(int64_t rows)
{
    enum { PERCENT_MISSED = 10, AT_ROWS = 60000 };
    const double size = fmin((double)rows / AT_ROWS, 1);
    const double crowding = fmin(log10(fmax((double)rows / MANY_ROWS, 1)), 1);
    return 1 - rint(PERCENT_MISSED * (size * size + crowding)) / 100;
}

static void add_graph(const struct tuning *job, const struct recipe *recipe, const char *from, bool is_sparse,
                      struct plan *plan)
{
    const enum metric metric = recipe->metric;
    struct knn_options knn = usual_neighbours(job->rows, metric);
    knn.k = recipe->neighbours ? recipe->neighbours : knn.k;
    const struct reweight_options weights = usual_weights(&knn, job->rows);
    plan_add(plan, "knn -k %" PRId64 " --connect --metric %s", knn.k, metric_names[metric]);
    if (!is_sparse && usual_recall(job->rows) < 1)
        plan_extend(plan, "--approximate --recall %g --seed %" PRId64, usual_recall(job->rows), knn.seed);
    plan_extend(plan, "--from %s%s", from, job->has_given_graph ? " --to " FEATURES_GRAPH : "");
    plan_add(plan, "reweight --kernel local -k %" PRId64 " --metric %s --sharpness %g --shared", weights.k,
             metric_names[metric], weights.sharpness);
    /* A sparse row may share no column with its neighbours, which the weights cannot tell from a row of zeros. */
    plan_extend(plan, "%s%s%s", is_sparse ? "--from " : "--from-weights", is_sparse ? from : "",
                job->has_given_graph ? " --graph " FEATURES_GRAPH : "");
    add_graph_learners(job->has_given_graph ? FEATURES_GRAPH : "W", plan);
}

/* The labels choose among the given graph, the features, and the features of each row's neighbours in that graph. */
static void add_given_graph(enum metric metric, const char *from, bool is_narrow, struct plan *plan)
{
    add_graph_learners("W", plan);
    if (!is_narrow)
        return;
    plan_add(plan, "smooth --from %s", from);
    if (metric == METRIC_COSINE)
        plan_add(plan, "normalize --unit --from smoothed");
    add_learners(CODE_LEARNERS, "smoothed", plan);
}

void recipe_add_stages(const struct recipe *recipe, const struct tuning *job, bool is_sparse, struct plan *plan)
{
    const struct spectral_options *code = &recipe->code;
    const char *view = recipe->to ? recipe->to : recipe->from ? recipe->from : job->is_code ? "Z" : "X";
    notice("taking the rows as %s", recipe->finding);
    /* Unit rows that the code would replace need never be written. */
    const bool scales_in_passing = code->rank && recipe->to && strcmp(recipe->to, "Z") == 0;
    if (scales_in_passing)
        view = recipe->from ? recipe->from : job->vectors_name;
    else
        add_scaling_stage(&recipe->scaling, recipe->from, recipe->to, plan);
    if (code->rank) {
        plan_add(plan,
                 "lowrank-code --model spectral --rank %" PRId64 " --taper %" PRId64 " --seed %" PRId64 " --from %s",
                 code->rank, code->taper, code->seed, view);
        if (scales_in_passing)
            plan_add_word(plan, "--unit-rows");
        view = "Z";
        /* So that the learners see the geometry that the graph does. */
        if (recipe->metric == METRIC_COSINE)
            plan_add_word(plan, "--unit-codes");
    }
    const bool is_narrow = code->rank || (job->vectors && job->vectors->columns <= MOST_COVARIED_COLUMNS);
    add_graph(job, recipe, view, is_sparse && !code->rank, plan);
    add_learners(is_narrow ? CODE_LEARNERS : LINEAR_LEARNERS, view, plan);
    if (job->has_given_graph)
        add_given_graph(recipe->metric, view, is_narrow, plan);
}
