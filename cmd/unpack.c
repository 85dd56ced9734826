/* unpack - write the predictions, or any record of a stream, as a file for other programs */
#include "cli/pixels.h"
#include "cli/row_display.h"
#include "cli/run_records.h"
#include "label/handover.h"

#include <string.h>
#include <sys/stat.h>

/* A lone operand is the stream if it looks like a file, unless it is the name of one of seep's records. */
static bool names_stream(const char *word)
{
    static const char *const records[] = {"X",       "Z",     "W",    "F",    "y",   "truth",  "asked", "id",
                                          "columns", "image", "file", "text", "fit", "source", NULL};
    struct stat status;
    for (const char *const *record = records; *record; record++)
        if (strcmp(word, *record) == 0)
            return false;
    return strpbrk(word, "/.") || strcmp(word, "-") == 0 || (stat(word, &status) == 0 && !S_ISDIR(status.st_mode));
}

static const char *const formats[] = {"csv", "tsv", "npy", "mtx", "edges", NULL};

/* Without --format, the ending of the output's name may choose one. */
static enum export_format format_by_ending(const char *path)
{
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (enum export_format format = EXPORT_TSV; ending && formats[format]; format++)
        if (strcasecmp(ending + 1, formats[format]) == 0)
            return format;
    return EXPORT_CSV;
}

static bool write_predictions(struct filter *io, const struct export *to, const struct handover_options *how,
                              const char *like, struct error *error)
{
    const struct run_records run = filter_needs_run(io, like);
    struct outcome outcome = {
        .f = run.f, .y = run.y, .ids = to->ids, .min_confidence = how->predictions.min_confidence};
    if (how->summary) {
        outcome.clusters = filter_wants_matrix(io, UNLABELLED_CLUSTERS_RECORD);
        outcome.trust = filter_wants_names(io, "trust");
        outcome.novel = filter_wants_matrix(io, "novel");
    }
    const struct row_records records = how->append || how->folders ? filter_wants_rows(io) : (struct row_records){0};
    filter_read(io);
    return handover_check_contents(&io->relay.all, how, error) &&
           ((how->precision == 0 && !how->summary) || outcome_estimate(&outcome, &run, how->precision, error)) &&
           handover_write(io->command, to, &outcome, &records, how, error);
}

static bool write_record(struct filter *io, struct export *to, const char *name, struct error *error)
{
    filter_require(io, name);
    const struct entry *entry = &io->relay.all.entries[relay_find(&io->relay, name)];
    const bool is_linked = filter_links_pictures(io, name);
    const struct record_type *type = is_linked ? &images_record : record_type_named(entry->type);
    const void *value = is_linked ? filter_needs_pixels(io) : filter_needs(io, name, type);
    to->columns = strcmp(name, "X") == 0 ? filter_wants_names(io, "columns") : NULL;
    filter_read(io);
    if (entry->axes == NO_ROW_AXIS)
        to->ids = NULL;
    if (type->is_exported_as_edges && !command_given(io->command, "format") && to->format <= EXPORT_TSV)
        to->format = EXPORT_EDGES;
    if (!type->export_value)
        return FAIL(error, "%s: its type, %s, has no form outside a stream", name, entry->type);
    return type->export_value(to, value, error) || FAIL_IN(error, "%s", name);
}

int main(int argc, char **argv)
{
    struct export to = {.format = EXPORT_CSV};
    struct handover_options how = {0};
    const char *like = NULL;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "format", &to.format, formats,
                      "of the output, unless -o's ending names one; a graph is edges"),
        HANDOVER_OPTIONS(&how),
        OPTION_LIKE_RUN(&like),
        OPTION_END,
    };
    struct command *command = command_start("unpack", argc, argv, options);
    char **operands = command->operands;
    const char *record = command->operand_count == 2 || (*operands && !names_stream(*operands)) ? *operands++ : NULL;
    for (int i = 1; i < command->own_options; i++)
        if (record && command->options.given[i])
            command_usage(command, "--%s applies to the predictions, not to a record", command->options.specs[i].name);
    command_forbid_together(command, "append", "format");
    command_allow_only_if(command, how.precision > 0 || how.summary, "like", "--precision and --summary");
    handover_check(command, &how);
    if (!command_given(command, "format") && !how.append)
        to.format = format_by_ending(command->output_path);
    if (!record && to.format == EXPORT_EDGES)
        record = "W";
    to.out = to.format == EXPORT_NPY ? command_binary_output(command) : command_text_output(command);

    struct error error;
    struct filter *io = filter_start(command, *operands);
    to.ids = filter_wants_names(io, "id");
    if (!(record ? write_record(io, &to, record, &error) : write_predictions(io, &to, &how, like, &error)))
        filter_fail(io, &error);
    return filter_finish(io);
}
