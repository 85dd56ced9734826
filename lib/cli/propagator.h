/* The life of a command that spreads y over W to make F. Nothing here returns on failure. */
#ifndef SEEP_CLI_PROPAGATOR_H
#define SEEP_CLI_PROPAGATOR_H

#include "cli/filter.h"
#include "propagate/propagation.h"

/* Two rows of an option table, for a struct solver_options. */
#define OPTIONS_OF_SOLVER(to)                                                                                          \
    OPTION_CHOICE(0, "solver", &(to)->method, solver_names, "how to solve the linear system"),                         \
        OPTION_REAL('t', "tolerance", &(to)->tolerance, 1e-13, 1e-2, "largest error, as a share of the largest score")

struct propagator {
    struct filter *io;
    struct network net;
    const struct labels *y;
    struct scores *f;
};

/* Start the command and read the stream. */
void propagator_open(struct propagator *p, const char *name, int argc, char **argv, const struct option_spec *options);

/* Add the confidence to p->f, tell the user what was not reached, and write the stream. Returns the exit status. */
int propagator_finish(struct propagator *p);

#endif
