/* lgc - spread known labels by local and global consistency (Zhou and others, 2003) */
#include "propagate/lgc.h"
#include "cli/propagator.h"

int main(int argc, char **argv)
{
    struct lgc_options how = {.solver = solver_defaults(), .alpha = 0.99};
    const struct option_spec options[] = {
        OPTION_REAL(0, "alpha", &how.alpha, 1e-6, 1 - 1e-9, "the share of a score that comes from the neighbours"),
        OPTIONS_OF_SOLVER(&how.solver),
        OPTION_END,
    };
    struct propagator p;
    propagator_open(&p, "lgc", argc, argv, options);

    struct error error;
    if (!lgc_solve(&p.net, p.y, &how, p.f, &error))
        filter_fail(p.io, &error);
    return propagator_finish(&p);
}
