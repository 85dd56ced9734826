/* score - measure accuracy on the hidden rows */
#include "cli/filter.h"
#include "experiment/scoring.h"

/* Otherwise the accuracy is 0 however good the predictions are. */
static bool check_shared_class(const struct scores *f, const struct labels *truth, struct error *error)
{
    for (int64_t c = 0; c < f->classes.count; c++)
        if (names_find(&truth->classes, names_at(&f->classes, c)) >= 0)
            return true;
    return f->classes.count == 0 || truth->classes.count == 0 ||
           FAIL(error,
                "the labels (such as '%s') and the truth (such as '%s') share no class; spell the two files alike",
                names_at(&f->classes, 0), names_at(&truth->classes, 0));
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"text", "tsv", "json", NULL};
    enum { TEXT, TSV, JSON } format = TEXT;
    bool per_class = false, confusion = false;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "format", &format, formats, "a sentence, a row a trial, or everything"),
        OPTION_FLAG(0, "per-class", &per_class, "print a table with a row a class"),
        OPTION_FLAG(0, "confusion", &confusion, "print a table of which class was taken for which"),
        OPTION_END,
    };
    struct command *command = command_start("score", argc, argv, options);
    if (format == TSV)
        command_forbid_together(command, "per-class", "confusion");
    struct filter *io = filter_start(command, command->operands[0]);
    const struct scores *f = filter_needs_scores(io, "F");
    const struct labels *truth = filter_needs_labels(io, "truth"), *y = filter_wants_labels(io, "y");
    filter_read(io);

    struct error error;
    struct scoring scoring;
    if (!check_shared_class(f, truth, &error) || !score_predictions(f, y, truth, &scoring, &error))
        filter_fail(io, &error);

    FILE *out = command_text_output(command);
    if (format == JSON)
        scoring_print_json(&scoring, out);
    else if (format == TEXT)
        scoring_print_summary(&scoring, out);
    else if (!per_class && !confusion)
        scoring_print_trials(&scoring, out);
    if (format != JSON && per_class)
        scoring_print_classes(&scoring, out);
    if (format != JSON && confusion)
        scoring_print_confusion(&scoring, out);
    scoring_free(&scoring);
    return filter_finish(io);
}
