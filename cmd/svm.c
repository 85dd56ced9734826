/* svm - label rows with a support vector machine on the histogram intersection kernel */
#include "classify/support_vectors.h"
#include "cli/filter.h"

int main(int argc, char **argv)
{
    double cost = 10;
    const char *from = NULL;
    const struct option_spec options[] = {
        OPTION_REAL('c', "cost", &cost, 1e-6, 1e6, "the price of a labelled row inside the margin"),
        OPTION_FROM(&from),
        OPTION_END,
    };
    struct filter *io = filter_open("svm", argc, argv, options);
    const struct matrix *x = filter_needs_vectors(io, from);
    const struct labels *y = filter_needs_labels(io, "y");
    struct scores *f = filter_makes_scores(io, "F");
    filter_read(io);

    struct error error;
    if (!support_vectors_label(x, y, cost, f, &error))
        filter_fail(io, &error);
    return filter_finish(io);
}
