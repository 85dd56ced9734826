/* label - the whole job: pack the files, ask tune for a pipeline, run it, and write the predictions */
#include "cli/pack_options.h"
#include "export/export.h"
#include "label/job.h"
#include "label/outcome.h"
#include "propagate/balance.h"
#include "text/number.h"
#include "tune/tune.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct wishes {
    enum features features;
    const char *sizes, *save;
    struct prediction_options predictions;
    bool explain;
};

/* What would otherwise come to light only after the work. */
static void check_wishes(const struct command *command, const struct wishes *wishes)
{
    struct error error;
    if (wishes->save && strcmp(wishes->save, "-") == 0)
        command_usage(command, "--save needs a file, since stdout is for the predictions");
    if (wishes->save && command->output_path && strcmp(wishes->save, command->output_path) == 0)
        command_usage(command, "--save and -o name the same file");
    if (!wishes->sizes || size_rule_named(wishes->sizes) != SIZES_GIVEN)
        return;
    if (strcmp(wishes->sizes, "-") == 0)
        command_usage(command, "--sizes cannot be read from standard input");
    if (access(wishes->sizes, R_OK) != 0) {
        error_set(&error, "%s: %s; --sizes takes auto, equal, labelled or a file", wishes->sizes, strerror(errno));
        command_fail(&error);
    }
}

static void add_option(struct buffer *line, const char *option, const char *value)
{
    buffer_add_shell_word(line, option);
    buffer_add_shell_word(line, value);
}

static bool explain(const struct job *job, const struct wishes *wishes, struct error *error)
{
    struct buffer line = {0};
    char room[NUMBER_SIZE];
    number_spell(wishes->predictions.min_confidence, room);
    pipeline_spell(&job->packing, &line);
    pipeline_spell(&job->work, &line);
    if (wishes->save)
        add_option(&line, "-o", wishes->save);
    if (job->has_labels) {
        buffer_print(&line, wishes->save ? " && seep unpack <" : " | seep unpack");
        if (wishes->save)
            buffer_add_shell_word(&line, wishes->save);
        if (wishes->predictions.min_confidence > 0)
            add_option(&line, "--min-confidence", room);
        if (job->command->output_path)
            add_option(&line, "-o", job->command->output_path);
    }
    /* -o belongs to the pipeline, which is not being run. */
    output_discard(&job->command->output);
    const bool ok = buffer_check(&line, error);
    if (ok)
        puts(buffer_text(&line));
    buffer_free(&line);
    return ok;
}

static void report_choice(const struct job *job)
{
    struct buffer line = {0};
    pipeline_spell(&job->work, &line);
    if (job->work.count)
        notice("chose %s", buffer_text(&line));
    buffer_free(&line);
}

static bool conclude(const struct job *job, const struct bundle *result, const struct wishes *wishes,
                     struct error *error)
{
    struct outcome outcome = {.w = bundle_get(result, "W", &graph_record, error),
                              .y = bundle_get(result, "y", &labels_record, error),
                              .f = bundle_get(result, "F", &scores_record, error),
                              .min_confidence = wishes->predictions.min_confidence};
    if (!outcome.w || !outcome.y || !outcome.f)
        return false;
    outcome.ids = bundle_get(result, "id", &names_record, error);
    const struct export to = {.out = command_text_output(job->command), .format = EXPORT_CSV, .ids = outcome.ids};
    if (!export_predictions(&to, outcome.f, outcome.y, &wishes->predictions, error))
        return false;
    if (fflush(to.out) != 0)
        return FAIL(error, "cannot write %s: %s", job->command->output.name, strerror(errno));
    report_choice(job);
    return outcome_report(&outcome, error);
}

static bool run(struct job *job, const struct wishes *wishes, struct output *save, struct error *error)
{
    struct bundle result;
    job_run(job, wishes->save ? save : NULL, &result);
    const bool ok = !job->has_labels || conclude(job, &result, wishes, error);
    if (!job->has_labels) {
        output_discard(&job->command->output);
        report_choice(job);
        notice("there are no labels yet, so no predictions; suggest will list the rows of %s to label first",
               wishes->save);
    }
    bundle_free(&result);
    return ok;
}

int main(int argc, char **argv)
{
    struct pack_options packing = pack_defaults();
    const struct pack_option_table pack_table = pack_option_table(&packing);
    struct wishes wishes = {0};
    const struct option_spec options[] = {
        OPTION_GROUP(pack_table.specs),
        OPTION_FILE(0, "sizes", &wishes.sizes, "the classes' sizes: equal, labelled, auto, or a file of label,count"),
        OPTION_REAL(0, "min-confidence", &wishes.predictions.min_confidence, 0, 1,
                    "leave rows below this confidence unsure"),
        OPTION_CHOICE(0, "features", &wishes.features, features_names,
                      "compare pictures by their gradients or their raw pixels"),
        OPTION_FILE(0, "save", &wishes.save, "keep the stream, for suggest, audit, extend and the next round"),
        OPTION_FLAG(0, "explain", &wishes.explain, "print the pipeline instead of running it"),
        OPTION_END,
    };
    struct command *command = command_start("label", argc, argv, options);
    pack_check_options(command, &packing);
    check_wishes(command, &wishes);
    pack_protect_inputs(command, &packing, command->output_path, false);
    pack_protect_inputs(command, &packing, wishes.save, true);

    struct error error;
    struct output save;
    if (wishes.save && !wishes.explain && !output_open(&save, wishes.save, &error))
        command_fail(&error);
    struct job job;
    job_pack(&job, command, PACK_OPTIONS);
    job_tune(&job, features_names[wishes.features], wishes.sizes);
    if (!job.has_labels && !wishes.save) {
        error_set(&error, "no row has a label: give --labels FILE or --label-column COLUMN; "
                          "or --save FILE, and let suggest choose the first rows to label");
        command_fail(&error);
    }

    if (!(wishes.explain ? explain(&job, &wishes, &error) : run(&job, &wishes, &save, &error)))
        command_fail(&error);
    job_free(&job);
    return command_finish(command);
}
