/* balance - refine the class scores on the graph until the classes have the right sizes */
#include "propagate/balance.h"
#include "base/memory.h"
#include "cli/filter.h"
#include "pack/sizes_file.h"
#include "propagate/confidence.h"
#include "views/deduplicate.h"

int main(int argc, char **argv)
{
    const char *sizes = "auto";
    const struct option_spec options[] = {
        OPTION_FILE(0, "sizes", &sizes, "auto, equal, labelled, or a file of label,count"),
        OPTION_END,
    };
    struct filter *io = filter_open("balance", argc, argv, options);
    const struct graph *w = filter_needs_graph(io, "W");
    const struct labels *y = filter_needs_labels(io, "y");
    struct scores *old = filter_needs(io, "F", &scores_record), *f = filter_makes_scores(io, "F");
    const struct matrix *copies = filter_wants_matrix(io, ALL_COPIES);
    filter_read(io);
    *f = *old;
    *old = (struct scores){0};

    struct error error;
    struct network net;
    enum size_rule rule = size_rule_named(sizes);
    double *counts;
    if (!scores_expand(f, &error) || !ALLOCATE(counts, y->classes.count, &error) ||
        (rule == SIZES_GIVEN && !sizes_read(sizes, &y->classes, counts, &error)))
        filter_fail(io, &error);
    /* Sizes that the user knows are of all the rows. */
    if (copies && (rule == SIZES_GIVEN || rule == SIZES_EQUAL)) {
        for (int64_t c = 0; rule == SIZES_EQUAL && c < y->classes.count; c++)
            counts[c] = 1;
        rule = SIZES_GIVEN;
        if (!scores_check_labels(f, y, &error) || !discount_copies(copies, f, counts, &error))
            filter_fail(io, &error);
    }
    if (!network_open(&net, w, &error) || !balance_scores(net.w, y, rule, counts, f, &error) ||
        !confidence_assess(&net, y, f, &error))
        filter_fail(io, &error);
    network_close(&net);
    free(counts);
    return filter_finish(io);
}
