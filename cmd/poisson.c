/* poisson - spread known labels as sources and sinks (Calder, Cook, Thorpe and Slepcev, 2020) */
#include "propagate/poisson.h"
#include "cli/propagator.h"

int main(int argc, char **argv)
{
    struct poisson_options how = {.solver = solver_defaults()};
    const struct option_spec options[] = {
        OPTION_REAL(0, "blend", &how.blend, 0, 1e6, "add the centred harmonic solution with this weight"),
        OPTION_FLAG(0, "calibrate", &how.calibrate, "move the borders to where the labels' own scores put them"),
        OPTION_REAL(0, "leak", &how.leak, 0, 1e-2, "add this share of each degree to the diagonal"),
        OPTIONS_OF_SOLVER(&how.solver),
        OPTION_END,
    };
    struct propagator p;
    propagator_open(&p, "poisson", argc, argv, options);

    struct error error;
    if (!poisson_solve(&p.net, p.y, &how, p.f, &error))
        filter_fail(p.io, &error);
    return propagator_finish(&p);
}
