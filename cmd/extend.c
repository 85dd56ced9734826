/* extend - label new rows from a saved run */
#include "extend/extend.h"
#include "base/numbers.h"
#include "cli/pixels.h"
#include "extend/novelty.h"
#include "propagate/propagation.h"

#include <string.h>

/* What pack makes of a user's rows. */
static const struct {
    const char *name;
    const struct record_type *type;
} raw_records[] = {{"X", &matrix_record}, {"image", &images_record}, {"text", &names_record}};

static const struct record_type *raw_type(const struct filter *io, int k)
{
    return filter_links_pictures(io, raw_records[k].name) ? &names_record : raw_records[k].type;
}

static bool move_rows(const struct filter *io, void *const *raw, struct bundle *rows, struct error *error)
{
    for (int k = 0; k < COUNT_OF(raw_records); k++) {
        if (!raw[k])
            continue;
        void *value = bundle_add(rows, raw_records[k].name, raw_type(io, k), ROW_AXIS, error);
        if (!value)
            return false;
        memcpy(value, raw[k], raw_type(io, k)->size);
        memset(raw[k], 0, raw_type(io, k)->size);
    }
    return true;
}

int main(int argc, char **argv)
{
    const struct option_spec options[] = {OPTION_END};
    struct command *command = command_start("extend", argc, argv, options);
    if (strcmp(command->operands[0], "-") == 0)
        command_usage(command, "SAVED must be a file, since the new rows come on standard input");
    struct filter *io = filter_start(command, NULL);

    void *raw[COUNT_OF(raw_records)];
    if (!filter_has(io, "image") && !filter_has(io, "text"))
        filter_require(io, "X");
    for (int k = 0; k < COUNT_OF(raw_records); k++)
        raw[k] = filter_has(io, raw_records[k].name) ? filter_needs(io, raw_records[k].name, raw_type(io, k)) : NULL;
    const struct fit *fit = filter_wants(io, "fit", &fit_record);
    const struct names *columns = filter_wants_names(io, "columns");
    struct labels *given = filter_wants(io, "y", &labels_record), *y = given ? filter_makes_labels(io, "y") : NULL;
    struct scores *f = filter_makes_scores(io, "F");
    struct matrix *novel = filter_makes_matrix(io, NOVEL_RECORD);
    filter_read(io);

    struct error error;
    struct saved_run run;
    struct bundle rows = {0};
    enum metric metric;
    if (!move_rows(io, raw, &rows, &error) || !saved_run_load(&run, command->operands[0], &error) ||
        !saved_run_adopt(&run, fit, columns, &rows, &error) || !extend_find_metric(&run, &metric, &error) ||
        !extend_labels(&run, &rows, metric, given, f, novel, &error))
        filter_fail(io, &error);
    verbose("compared the rows in %s by the %s metric", run.vectors_name, metric_names[metric]);
    if (given) {
        *y = *given;
        *given = (struct labels){0};
    }
    propagation_report(f);
    saved_run_free(&run);
    bundle_free(&rows);
    return filter_finish(io);
}
