/* reweight - put new weights on the same edges */
#include "knn/reweight.h"
#include "cli/filter.h"

#include <string.h>

static const char *const distances[] = {"cosine", "euclidean", NULL};

int main(int argc, char **argv)
{
    struct reweight_options how = {.kernel = WEIGHT_DOT};
    int distance = -1;
    bool from_weights = false;
    const char *from = NULL, *graph = NULL, *to = NULL;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "kernel", &how.kernel, weighting_names, "what the weights are"),
        OPTION_CHOICE(0, "metric", &distance, distances, "gaussian, local: cosine scales the rows to unit length"),
        OPTION_REAL(0, "sigma", &how.sigma, ABOVE_ZERO, DBL_MAX, "gaussian: the width; by default the mean distance"),
        OPTION_INTEGER('k', "neighbours", &how.k, 1, MOST_ROWS,
                       "local: the edges that set a width; by default knn's k"),
        OPTION_REAL(0, "sharpness", &how.sharpness, ABOVE_ZERO, 700, "local: how fast weights fall; by default 4"),
        OPTION_FLAG(0, "shared", &how.shared, "local: favour edges whose ends have neighbours in common"),
        OPTION_FLAG(0, "from-weights", &from_weights, "gaussian, local: the weights are knn's, so read no vectors"),
        OPTION_FROM(&from),
        OPTION_TEXT(0, "graph", &graph, "RECORD", "take the edges from this graph, not W"),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct command *command = command_start("reweight", argc, argv, options);
    const bool is_local = how.kernel == WEIGHT_LOCAL, is_gaussian = how.kernel == WEIGHT_GAUSSIAN;
    command_allow_only_if(command, is_local || is_gaussian, "metric", "--kernel gaussian or local");
    command_allow_only_if(command, distance >= 0, "from-weights", "the --metric that knn used");
    command_forbid_together(command, "from", "from-weights");
    command_allow_only_if(command, is_gaussian, "sigma", "--kernel gaussian");
    command_allow_only_if(command, is_local, "neighbours", "--kernel local");
    command_allow_only_if(command, is_local, "sharpness", "--kernel local");
    command_allow_only_if(command, is_local, "shared", "--kernel local");

    struct filter *io = filter_start(command, command->operands[0]);
    graph = graph ? graph : "W";
    struct graph *old = filter_needs(io, graph, &graph_record);
    const char *source = filter_graph_source(io, graph);
    if (!from && source && strcmp(source, "X") != 0 && strcmp(source, "image") != 0)
        from = source;
    const struct matrix *vectors = how.kernel == WEIGHT_BINARY || from_weights ? NULL : filter_needs_vectors(io, from);
    struct graph *w = filter_makes_graph(io, to ? to : graph);
    const struct names *metric =
        to && strcmp(to, graph) != 0 ? filter_wants_names(io, graph_metric_name(graph).text) : NULL;
    struct names *same_metric = metric ? filter_makes_graph_metric(io, to) : NULL;
    filter_read(io);
    *w = *old;
    *old = (struct graph){0};

    struct error error;
    if (metric && !names_copy(metric, same_metric, &error))
        filter_fail(io, &error);
    bool is_cosine = distance == 0;
    if (is_local && distance < 0 && !weights_are_cosines(w, vectors, &is_cosine, &error))
        filter_fail(io, &error);
    how.metric = is_cosine ? METRIC_COSINE : METRIC_EUCLIDEAN;
    if (is_local || is_gaussian)
        verbose("the metric is %s", metric_names[how.metric]);
    if (!(from_weights ? reweight_similarities(w, &how, &error) : reweight(w, vectors, &how, &error)))
        filter_fail(io, &error);
    return filter_finish(io);
}
