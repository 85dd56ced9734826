/* extend - label new rows from a saved run */
#include "extend/extend.h"
#include "cli/filter.h"
#include "propagate/propagation.h"

#include <string.h>

int main(int argc, char **argv)
{
    const struct option_spec options[] = {OPTION_END};
    struct command *command = command_start("extend", argc, argv, options);
    if (strcmp(command->operands[0], "-") == 0)
        command_usage(command, "SAVED must be a file, since the new rows come on standard input");
    struct filter *io = filter_start(command, NULL);

    struct matrix no_vectors = {0};
    struct images no_pictures = {0};
    bool has_pictures = filter_has(io, "image");
    struct packed rows = {has_pictures ? &no_vectors : filter_needs(io, "X", &matrix_record),
                          has_pictures ? filter_needs(io, "image", &images_record) : &no_pictures};
    const struct fit *fit = filter_wants(io, "fit", &fit_record);
    const struct names *columns = filter_wants_names(io, "columns");
    struct labels *given = filter_wants(io, "y", &labels_record), *y = given ? filter_makes_labels(io, "y") : NULL;
    struct scores *f = filter_makes_scores(io, "F");
    filter_read(io);

    struct error error;
    struct saved_run run;
    enum metric metric;
    if (!saved_run_load(&run, command->operands[0], &error) || !saved_run_adopt(&run, fit, columns, rows, &error) ||
        !extend_find_metric(&run, &metric, &error) || !extend_labels(&run, rows.x, metric, given, f, &error))
        filter_fail(io, &error);
    verbose("compared the rows in %s by the %s metric", run.vectors_name, metric_names[metric]);
    if (given) {
        *y = *given;
        *given = (struct labels){0};
    }
    propagation_report(f);
    saved_run_free(&run);
    matrix_free(&no_vectors);
    return filter_finish(io);
}
