/* smooth - average the vectors over the graph */
#include "cli/filter.h"
#include "views/smoothing.h"

int main(int argc, char **argv)
{
    int64_t steps = 2;
    const char *from = NULL, *to = "smoothed";
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "steps", &steps, 1, 1000, "how many edges away a row's features reach"),
        OPTION_FROM(&from),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct filter *io = filter_open("smooth", argc, argv, options);
    const struct matrix *x = filter_needs_vectors(io, from);
    const struct graph *w = filter_needs_graph(io, "W");
    struct matrix *smoothed = filter_makes_matrix(io, to);
    filter_read(io);

    struct error error;
    if (!smooth_features(w, x, steps, smoothed, &error))
        filter_fail(io, &error);
    return filter_finish(io);
}
