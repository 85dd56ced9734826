/* suggest - list the rows most worth labelling next */
#include "advise/hunt.h"
#include "cli/row_display.h"
#include "pool/learner.h"
#include "pool/left_out.h"

#include <stdlib.h>

static bool pick(const struct graph *w, const struct advice_file *file, const char *class,
                 const struct suggest_options *how, struct advice *advice, struct error *error)
{
    struct network net;
    const bool ok =
        network_open(&net, w, error) && (class ? hunt_rows(&net, file->y, file->f, class, how, advice, error)
                                               : suggest_rows(&net, file->y, file->f, how, advice, error));
    network_close(&net);
    return ok;
}

static void report_shortage(int64_t found, const struct labels *asked)
{
    int64_t skipped = 0;
    for (int64_t i = 0; asked && i < asked->rows; i++)
        skipped += row_is_skipped(asked, i);
    notice("%" PRId64 " row%s no label", found + skipped, found + skipped == 1 ? " has" : "s have");
    if (skipped > 0)
        notice("%" PRId64 " skipped row%s left out; label --clear-skips brings them back", skipped,
               skipped == 1 ? " is" : "s are");
}

int main(int argc, char **argv)
{
    struct suggest_options how = {.count = 10, .seed = 1};
    struct names show = {0};
    const char *class = NULL;
    bool is_random = false;
    const struct option_spec options[] = {
        OPTION_INTEGER('n', "count", &how.count, 1, 100000, "list this many rows"),
        OPTION_TEXT(0, "class", &class, "NAME", "hunt for more rows of this class instead"),
        OPTION_FLAG(0, "random", &is_random, "draw a fair sample instead, by which to measure the accuracy"),
        OPTION_SHOW(&show),
        OPTION_SEED(&how.seed),
        OPTION_END,
    };
    struct command *command = command_start("suggest", argc, argv, options);
    command_forbid_together(command, "class", "random");
    struct filter *io = filter_start(command, command->operands[0]);
    /* The edges of a given graph may well join different classes; those of the features join rows that are alike. */
    const struct graph *w =
        is_random ? NULL : filter_needs_graph(io, filter_has(io, FEATURES_GRAPH) ? FEATURES_GRAPH : "W");
    how.has_probabilities = filter_has(io, LEFT_OUT_RECORD);
    const struct advice_file file = filter_wants_advice_file(io, is_random ? ADVICE_RANDOM : ADVICE_PICKED, &show);
    how.asked = filter_wants_labels(io, "asked");
    filter_read(io);

    struct error error;
    struct advice advice = {0};
    if (!(is_random ? advice_draw(filter_rows(io), file.y, how.asked, file.f, how.count, how.seed, &advice, &error)
                    : pick(w, &file, class, &how, &advice, &error)))
        filter_fail(io, &error);
    if (advice.count < how.count)
        report_shortage(advice.count, how.asked);
    filter_write_advice(io, &file, &advice);
    free(advice.at);
    return filter_finish(io);
}
