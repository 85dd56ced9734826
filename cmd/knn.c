/* knn - join each row to its nearest neighbours */
#include "knn/knn.h"
#include "knn/bridge.h"
#include "shard/knn_shard.h"

#include <math.h>

/* -k, --radius and --all-pairs are three ways to say which pairs. */
static void settle_options(const struct command *command, struct knn_options *how, double radius, bool all_pairs)
{
    static const char *const need_k[] = {"neighbours", "mutual", "approximate", "recall", NULL};
    static const char *const make_edges[] = {"neighbours", "mutual", "radius", "all-pairs", "shard", NULL};
    for (const char *const *option = make_edges; *option; option++)
        command_forbid_together(command, *option, "bridge");
    command_forbid_together(command, "radius", "all-pairs");
    for (const char *const *option = need_k; *option; option++) {
        command_forbid_together(command, *option, "radius");
        command_forbid_together(command, *option, "all-pairs");
    }
    if (radius >= 0 && how->metric == METRIC_DOT)
        command_usage(command, "--radius needs a distance: use --metric cosine or euclidean");
    if (radius >= 0 || all_pairs)
        how->k = 0;
    how->least_similarity = all_pairs ? -INFINITY : how->metric == METRIC_COSINE ? 1 - radius : -radius;
    how->metric_is_default = !command_given(command, "metric");
    how->approximate |= how->recall > 0;
}

int main(int argc, char **argv)
{
    struct knn_options how = {.metric = METRIC_COSINE, .k = 10, .seed = 1};
    double radius = -1;
    bool all_pairs = false, bridge = false;
    const char *from = NULL, *to = NULL;
    struct shard shard = {0};
    const struct option_spec options[] = {
        OPTION_INTEGER('k', "neighbours", &how.k, 1, MOST_ROWS, "join each row to this many others"),
        OPTION_CHOICE(0, "metric", &how.metric, metric_names, "what near means"),
        OPTION_FLAG(0, "mutual", &how.mutual, "keep an edge only if both ends choose it"),
        OPTION_REAL(0, "radius", &radius, 0, DBL_MAX, "instead join all pairs within this distance (1 - cosine)"),
        OPTION_FLAG(0, "all-pairs", &all_pairs, "instead join every pair"),
        OPTION_FLAG(0, "connect", &how.connect, "join the components by their nearest pairs"),
        OPTION_FLAG(0, "bridge", &bridge, "keep the stream's graph, and only join its components by weak edges"),
        OPTION_FLAG(0, "approximate", &how.approximate, "find nearly all the neighbours, in nearly linear time"),
        OPTION_REAL(0, "recall", &how.recall, 0.1, 1, "be approximate, and aim for this share of them, not 0.985"),
        OPTION_SEED(&how.seed),
        OPTION_FROM(&from),
        OPTION_TO(&to),
        OPTION_SHARD(&shard),
        OPTION_END,
    };
    struct command *command = command_start("knn", argc, argv, options);
    settle_options(command, &how, radius, all_pairs);

    struct filter *io = shard_open(&shard, command);
    shard.graph_name = to ? to : "W";
    if (shard.part)
        return knn_shard(&shard, &how, from);
    const struct matrix *vectors = filter_needs_vectors(io, from);
    const struct graph *given = bridge ? filter_needs_graph(io, "W") : NULL;
    struct graph *w = filter_makes_graph(io, shard.graph_name);
    filter_records_metric(io, shard.graph_name, filter_vectors_name(io, from), metric_names[how.metric]);
    filter_read(io);

    struct error error;
    struct space space;
    if ((how.metric_is_default && !check_cosine_columns(vectors->columns, &error)) ||
        !space_open(&space, vectors, how.metric, &error) ||
        !(given ? graph_bridge(given, &space, how.approximate, w, &error)
                : knn_graph_of_space(&space, &how, w, &error)))
        filter_fail(io, &error);
    if (how.metric == METRIC_COSINE && space.zero_rows > 0)
        notice("%" PRId64 " row%s all zero, with a cosine of 0 to every other", space.zero_rows,
               space.zero_rows == 1 ? " is" : "s are");
    verbose("%" PRId64 " edge%s, by the %s kernels", graph_edges(w), plural(graph_edges(w)), space.kernels->name);
    space_free(&space);
    filter_release(io, vectors);
    return filter_finish(io);
}
