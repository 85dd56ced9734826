/* suggest - list the rows most worth labelling next */
#include "advise/suggest.h"
#include "cli/filter.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    struct suggest_options how = {.count = 10, .seed = 1};
    const struct option_spec options[] = {
        OPTION_INTEGER('n', "count", &how.count, 1, 100000, "list this many rows"),
        OPTION_SEED(&how.seed),
        OPTION_END,
    };
    struct filter *io = filter_open("suggest", argc, argv, options);
    const struct graph *w = filter_needs_graph(io, "W");
    const struct labels *y = filter_wants_labels(io, "y");
    const struct scores *f = y ? filter_wants_scores(io, "F") : NULL;
    const struct names *ids = filter_wants_names(io, "id");
    filter_read(io);

    struct error error;
    struct network net;
    struct advice advice = {0};
    if (!network_open(&net, w, &error) || !suggest_rows(&net, y, f, &how, &advice, &error))
        filter_fail(io, &error);
    if (advice.count < how.count)
        notice("%" PRId64 " row%s no label", advice.count, advice.count == 1 ? " has" : "s have");
    advice_write(command_text_output(io->command), &advice, ids, y, false);
    free(advice.at);
    network_close(&net);
    return filter_finish(io);
}
