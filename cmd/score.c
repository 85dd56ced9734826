/* score - measure accuracy on the hidden rows */
#include "cli/filter.h"
#include "experiment/scoring.h"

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
    if (!score_predictions(f, y, truth, &scoring, &error))
        filter_fail(io, &error);
    if (scoring.total.correct == 0 && f->classes.count > 0 && names_find(&truth->classes, names_at(&f->classes, 0)) < 0)
        notice("the truth has no class '%s'; are the two label files spelled alike?", names_at(&f->classes, 0));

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
