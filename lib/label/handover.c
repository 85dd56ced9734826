#include "label/handover.h"

#include "label/summary_json.h"
#include "rows/append.h"
#include "rows/class_folders.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

void handover_check(const struct command *command, const struct handover_options *how)
{
    struct error error;
    command_forbid_together(command, "precision", "min-confidence");
    if (how->summary && strcmp(how->summary, "-") == 0 && !command->output_path)
        command_usage(command, "--summary needs a file, unless -o takes the predictions off stdout");
    if (how->folders && !class_folders_check_target(how->folders, &error))
        command_fail(&error);
}

bool handover_check_contents(const struct contents *contents, const struct handover_options *how, struct error *error)
{
    const bool has_files = contents_find(contents, "file") >= 0 || contents_find(contents, SOURCE_FILE_RECORD) >= 0;
    const bool has_table = contents_find(contents, SOURCE_RECORD) >= 0;
    const bool has_only_text = contents_find(contents, "text") >= 0 && contents_find(contents, "columns") < 0;
    if (how->folders && !has_files)
        return FAIL(error, "--folders needs rows that are files, as pictures or documents in a folder are");
    return !how->append || has_files || has_table || has_only_text ||
           FAIL(error, "--append needs a table, and the stream keeps none: it came from an array, a graph, an older "
                       "version or a "
                       "long pipe; label the table itself, or see --keep-rows in seep-pack(1)");
}

static bool write_table(FILE *out, const struct outcome *outcome, const struct row_records *records,
                        const struct prediction_options *how, struct error *error)
{
    struct rows rows;
    const bool ok = rows_open(&rows, records, error) &&
                    (!records->source || rows.kind == ROWS_TABLE ||
                     FAIL(error, "--append: the stream has only some of its table's rows; run distinct --restore")) &&
                    append_predictions(out, &rows, outcome->f, outcome->y, how, error);
    rows_free(&rows);
    return ok;
}

/* A reader that has seen enough, as head does, must not cost the user the other outputs. */
static bool flush_predictions(const struct command *command, FILE *out, struct error *error)
{
    if (fflush(out) == 0 && !ferror(out))
        return true;
    return (errno == EPIPE && freopen("/dev/null", "we", out)) ||
           FAIL(error, "cannot write %s: %s", command->output.name, strerror(errno));
}

bool handover_write(struct command *command, const struct export *to, const struct outcome *outcome,
                    const struct row_records *records, const struct handover_options *how, struct error *error)
{
    if (outcome->y && !scores_check_labels(outcome->f, outcome->y, error))
        return false;
    if ((how->append || how->folders) && outcome->f->trials > 1)
        return FAIL(error, "there are %" PRId64 " trials, and --append and --folders need one", outcome->f->trials);
    if ((how->folders || (how->append && records->pictures)) && !class_folders_check_rows(records, error))
        return false;
    if (how->summary && !summary_write_json(command_extra_output(command, how->summary)->file, outcome, error))
        return false;
    if (command->extra_output_count > 0 || how->folders)
        signal(SIGPIPE, SIG_IGN);
    const struct prediction_options predictions = {outcome->min_confidence, how->predictions.with_scores};
    if (!(how->append ? write_table(to->out, outcome, records, &predictions, error)
                      : export_predictions(to, outcome->f, outcome->y, &predictions, error)))
        return false;
    if (!flush_predictions(command, to->out, error))
        return false;
    return !how->folders ||
           class_folders_make(how->folders, records, outcome->f, outcome->y, outcome->min_confidence, error);
}
