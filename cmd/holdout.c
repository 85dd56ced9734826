/* holdout - reveal a few labels of each class, and keep the rest to score against */
#include "cli/filter.h"
#include "experiment/sampling.h"

int main(int argc, char **argv)
{
    struct sampling how = {.trials = 1, .seed = 1};
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "per-class", &how.per_class, 1, MOST_ROWS, "reveal this many rows of each class"),
        OPTION_REAL(0, "fraction", &how.fraction, ABOVE_ZERO, 1, "reveal this share of each class"),
        OPTION_INTEGER(0, "trials", &how.trials, 1, MOST_TRIALS, "make this many draws"),
        OPTION_SEED(&how.seed),
        OPTION_END,
    };
    struct command *command = command_start("holdout", argc, argv, options);
    if (command_given(command, "per-class") == command_given(command, "fraction"))
        command_usage(command, "give either --per-class N or --fraction P");
    struct filter *io = filter_start(command, command->operands[0]);

    /* Wanted and not needed: were truth a parent, replacing it would drop y and with it the predictions. */
    const char *source = filter_has(io, "y") && !filter_has(io, "truth") ? "y" : "truth";
    filter_require(io, source);
    struct labels *all = filter_wants(io, source, &labels_record);
    struct labels *y = filter_makes_labels(io, "y");
    struct labels *truth = filter_has(io, "truth") ? NULL : filter_makes_labels(io, "truth");
    filter_read(io);

    struct error error;
    if (!sample_labels(all, &how, y, &error))
        filter_fail(io, &error);
    verbose("%" PRId64 " labels in each of %" PRId64 " trial%s", labels_count(y, 0, NULL), y->trials,
            plural(y->trials));
    if (truth) {
        *truth = *all;
        *all = (struct labels){0};
    }
    return filter_finish(io);
}
