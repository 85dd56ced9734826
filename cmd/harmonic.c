/* harmonic - spread known labels over a graph (Zhu, Ghahramani and Lafferty, 2003) */
#include "propagate/harmonic.h"
#include "cli/propagator.h"

int main(int argc, char **argv)
{
    struct harmonic_options how = {.solver = solver_defaults()};
    const struct option_spec options[] = {
        OPTION_FLAG(0, "class-mass", &how.class_mass, "rescale each class to its share of the labels"),
        OPTIONS_OF_SOLVER(&how.solver),
        OPTION_END,
    };
    struct propagator p;
    propagator_open(&p, "harmonic", argc, argv, options);

    struct error error;
    if (!harmonic_solve(&p.net, p.y, &how, p.f, &error))
        filter_fail(p.io, &error);
    return propagator_finish(&p);
}
