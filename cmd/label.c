/* label - the whole job: pack the files, ask tune for a pipeline, run it, and write the predictions */
#include "cli/pack_options.h"
#include "cli/tune_options.h"
#include "label/handover.h"
#include "label/job.h"
#include "pack/picture_rows.h"
#include "picture/folder.h"
#include "propagate/balance.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Where the groups of options begin. */
enum { AT_TUNE = PACK_OPTIONS, AT_HANDOVER = AT_TUNE + TUNE_OPTION_COUNT };

struct label_options {
    struct tune_options tuning;
    const char *save;
    const char *extended; /* the saved run that labels the rows, or NULL */
    struct handover_options handover;
    bool explain, replace_labels;
};

/* What would otherwise come to light only after the work. */
static void check_options(const struct command *command, const struct label_options *how)
{
    struct error error;
    command_forbid_together(command, "add-labels", "replace-labels");
    command_forbid_together(command, "add", "replace-labels");
    handover_check(command, &how->handover);
    if (how->save && strcmp(how->save, "-") == 0)
        command_usage(command, "--save needs a file, since stdout is for the predictions");
    if (!how->tuning.sizes || size_rule_named(how->tuning.sizes) != SIZES_GIVEN)
        return;
    if (strcmp(how->tuning.sizes, "-") == 0)
        command_usage(command, "--sizes cannot be read from standard input");
    if (access(how->tuning.sizes, R_OK) != 0) {
        error_set(&error, "%s: %s; --sizes takes auto, equal, labelled or a file", how->tuning.sizes, strerror(errno));
        command_fail(&error);
    }
}

static void give(struct command *command, const char *option)
{
    command->options.given[options_find(&command->options, option)] = true;
}

/* Where label's defaults differ from pack's. */
static void adjust_packing(struct command *command, const struct label_options *how, struct pack_options *packing)
{
    if (!how->replace_labels && packing->labels.count > 0 && pack_may_read_stream(command, packing)) {
        packing->add_labels = true;
        give(command, "add-labels");
    }
    const char *first = command->operands[packing->add && !packing->like];
    if (packing->embed < 0 && first && folder_recognise(first)) {
        packing->embed = EMBEDDED_BYTES_IN_A_RUN;
        give(command, "embed");
    }
    if (packing->keep_rows == KEEP_AUTO && how->handover.append) {
        packing->keep_rows = KEEP_PIPED;
        give(command, "keep-rows");
    }
}

static void add_option(struct buffer *line, const char *option, const char *value)
{
    buffer_add_shell_word(line, option);
    buffer_add_shell_word(line, value);
}

static bool explain(const struct job *job, const struct label_options *how, struct error *error)
{
    struct buffer line = {0};
    struct plan unpack = {0};
    plan_add(&unpack, "unpack");
    pass_options(job->command, AT_HANDOVER, HANDOVER_OPTION_COUNT, &unpack);
    plan_spell(&job->packing, &line);
    plan_spell(&job->work, &line);
    if (how->save)
        add_option(&line, "-o", how->save);
    if (job->work.predicts) {
        buffer_print(&line, how->save ? " && seep unpack <" : " | seep unpack");
        if (how->save)
            buffer_add_shell_word(&line, how->save);
        for (int64_t k = 1; k < unpack.stages->count; k++)
            buffer_add_shell_word(&line, names_at(unpack.stages, k));
        if (how->extended && (how->handover.precision > 0 || how->handover.summary))
            add_option(&line, "--like", how->extended);
        if (job->command->output_path)
            add_option(&line, "-o", job->command->output_path);
    }
    /* -o belongs to the pipeline, which is not being run. */
    output_discard(&job->command->output);
    const bool ok = buffer_check(&line, error);
    if (ok)
        puts(buffer_text(&line));
    plan_free(&unpack);
    buffer_free(&line);
    return ok;
}

static void report_choice(const struct job *job)
{
    struct buffer line = {0};
    plan_spell(&job->work, &line);
    if (job->work.count)
        verbose("chose %s", buffer_text(&line));
    buffer_free(&line);
}

static bool conclude(struct command *command, const struct bundle *result, const struct label_options *how,
                     struct error *error)
{
    const struct row_records records = row_records_of(result);
    struct run_records run = run_records_of(result);
    run.like = how->extended;
    struct outcome outcome = {.clusters = bundle_get(result, UNLABELLED_CLUSTERS_RECORD, &matrix_record, error),
                              .y = run.y,
                              .trust = bundle_get(result, "trust", &names_record, error),
                              .novel = bundle_get(result, "novel", &matrix_record, error),
                              .ids = records.ids,
                              .min_confidence = how->handover.predictions.min_confidence};
    outcome.f = bundle_get(result, "F", &scores_record, error);
    const struct export to = {.out = command_text_output(command), .format = EXPORT_CSV, .ids = outcome.ids};
    return outcome.f && outcome_estimate(&outcome, &run, how->handover.precision, error) &&
           handover_write(command, &to, &outcome, &records, &how->handover, error) &&
           (command->is_quiet || outcome_report(&outcome, error));
}

static bool run(struct job *job, const struct label_options *how, struct output *save, struct error *error)
{
    static const char *const usual[] = {OUTCOME_RECORD_NAMES, NULL};
    static const char *const with_rows[] = {OUTCOME_RECORD_NAMES, ROW_RECORD_NAMES, NULL};
    struct bundle result;
    report_choice(job);
    job_run(job, save, how->handover.append || how->handover.folders ? with_rows : usual, &result);
    const bool ok = !job->work.predicts || conclude(job->command, &result, how, error);
    if (!job->work.predicts) {
        output_discard(&job->command->output);
        notice("there are no labels yet, so no predictions; suggest will list the rows of %s to label first",
               how->save);
    }
    bundle_free(&result);
    return ok;
}

int main(int argc, char **argv)
{
    struct pack_options packing = pack_defaults();
    const struct pack_option_table pack_table = pack_option_table(&packing);
    struct label_options how = {0};
    const struct option_spec options[] = {
        OPTION_GROUP(pack_table.specs),
        TUNE_OPTIONS(&how.tuning),
        HANDOVER_OPTIONS(&how.handover),
        OPTION_OUTPUT(0, "save", &how.save, WRITES_STREAM,
                      "keep the stream, for suggest, audit, extend and the next round"),
        OPTION_FLAG(0, "replace-labels", &how.replace_labels, "drop the saved labels instead of adding to them"),
        OPTION_FLAG(0, "explain", &how.explain, "print the pipeline instead of running it"),
        OPTION_END,
    };
    struct command *command = command_start("label", argc, argv, options);
    pack_put_run_first(command, &packing);
    pack_check_options(command, &packing);
    check_options(command, &how);
    adjust_packing(command, &how, &packing);

    struct error error;
    struct output *save = how.save && !how.explain ? command_extra_output(command, how.save) : NULL;
    struct job job;
    job_pack(&job, command, PACK_OPTIONS);
    const struct contents packed = job_packed_contents(&job);
    if (!handover_check_contents(&packed, &how.handover, &error))
        command_fail(&error);
    if (packing.like && !packing.add && packing.labels.count == 0 && job_extend(&job, packing.like))
        how.extended = packing.like;
    if (how.extended)
        for (int i = AT_TUNE; i < AT_HANDOVER; i++)
            command_allow_only_if(command, false, command->options.specs[i].name, "rows with labels of their own");
    else
        job_tune(&job, AT_TUNE, TUNE_OPTION_COUNT);
    if (how.handover.predictions.with_scores)
        job_keep_all_scores(&job);
    if (!job.work.predicts && !how.save) {
        error_set(&error, "no row has a label: give --labels FILE or --label-column COLUMN; "
                          "or --save FILE, and let suggest choose the first rows to label");
        command_fail(&error);
    }

    if (!(how.explain ? explain(&job, &how, &error) : run(&job, &how, save, &error)))
        command_fail(&error);
    if (packing.add && !how.save && !how.explain)
        notice("the saved run is as it was; give --save to keep the new rows in it");
    job_free(&job);
    return command_finish(command);
}
