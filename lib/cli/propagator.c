#include "cli/propagator.h"

#include "propagate/confidence.h"

void propagator_open(struct propagator *p, const char *name, int argc, char **argv, const struct option_spec *options)
{
    p->io = filter_open(name, argc, argv, options);
    const struct graph *w = filter_needs_graph(p->io, "W");
    p->y = filter_needs_labels(p->io, "y");
    p->f = filter_makes_scores(p->io, "F");
    filter_read(p->io);

    struct error error;
    if (!network_open(&p->net, w, &error))
        filter_fail(p->io, &error);
    verbose("%" PRId64 " rows, %" PRId64 " edges, %" PRId64 " component%s", w->nodes, graph_edges(w), p->net.components,
            plural(p->net.components));
}

int propagator_finish(struct propagator *p)
{
    struct error error;
    verbose("scores after %.3f s", seconds_now() - p->io->command->started);
    if (!confidence_assess(&p->net, p->y, p->f, &error))
        filter_fail(p->io, &error);
    propagation_report(p->f);
    network_close(&p->net);
    return filter_finish(p->io);
}
