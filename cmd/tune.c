/* tune - print the pipeline that suits a stream */
#include "tune/tune.h"
#include "cli/pixels.h"
#include "cli/tune_options.h"
#include "tune/learners.h"
#include "views/deduplicate.h"

#include <string.h>

static bool has_features(const struct filter *io)
{
    return contents_vectors(&io->relay.all) || filter_has(io, "text");
}

/* Whether W came from the user, and so has no parents. */
static bool has_given_graph(const struct filter *io)
{
    const int64_t place = relay_find(&io->relay, "W");
    return place >= 0 && !io->relay.all.entries[place].parents;
}

static bool wants_pictures(const struct filter *io, const struct tune_options *how)
{
    const char *kind = kind_names[how->kind];
    return filter_has(io, "image") &&
           (how->features != FEATURES_AUTO || strcmp(kind, "pictures") == 0 || strcmp(kind, "photos") == 0);
}

static void ask_for_features(struct filter *io, struct tuning *job)
{
    job->text = filter_wants_names(io, "text");
    job->columns = filter_wants_names(io, "columns");
    job->fit = filter_wants(io, "fit", &fit_record);
    if (job->text && !contents_vectors(&io->relay.all))
        return;
    const char *name = wants_pictures(io, &job->options) ? "image" : filter_vectors_name(io, NULL);
    job->has_other_vectors = strcmp(name, filter_vectors_name(io, NULL)) != 0;
    if (filter_links_pictures(io, name))
        job->picture_files = filter_needs_names(io, name);
    else if (strcmp(name, "image") == 0)
        job->pictures = filter_needs_images(io, name);
    else
        job->vectors = filter_needs_matrix(io, name);
    job->vectors_name = name;
    job->is_code = strcmp(name, "Z") == 0;
}

/* A graph that other filters made keeps the learners that were chosen for it, or else the vectors it came from. */
static void ask_for_learners(struct filter *io, struct tuning *job)
{
    const char *source = contents_graph_source(&io->relay.all, "W");
    job->learners = filter_wants_names(io, LEARNERS_RECORD);
    if (!job->learners && source && strcmp(source, "image") != 0) {
        job->vectors = filter_needs_matrix(io, source);
        job->vectors_name = source;
    }
}

static bool print_plan(const struct plan *plan, bool is_binary, struct command *command, struct error *error)
{
    if (is_binary) {
        struct writer *writer = command_stream_output(command);
        plan_write(plan, writer);
        const bool ok = writer_check(writer, error);
        writer_free(writer);
        return ok;
    }
    struct buffer line = {0};
    plan_spell(plan, &line);
    const bool ok = buffer_check(&line, error);
    if (ok)
        fprintf(command_text_output(command), "%s\n", buffer_text(&line));
    buffer_free(&line);
    return ok;
}

int main(int argc, char **argv)
{
    struct tuning job = {0};
    bool is_binary = false;
    const struct option_spec options[] = {
        TUNE_OPTIONS(&job.options),
        OPTION_FLAG(0, "binary", &is_binary, "write the plan in the form that label reads"),
        OPTION_END,
    };
    struct filter *io = filter_open("tune", argc, argv, options);
    const bool wants_graph = strcmp(kind_names[job.options.kind], "graph") == 0;
    const bool starts_again =
        job.options.features == FEATURES_HOG || wants_pictures(io, &job.options) || (job.options.kind && !wants_graph);
    job.has_given_graph = has_given_graph(io) && has_features(io) && !wants_graph;
    job.keeps_graph = filter_has(io, "W") && !starts_again && (!job.has_given_graph || filter_has(io, LEARNERS_RECORD));
    if (!job.keeps_graph)
        ask_for_features(io, &job);
    else if (!wants_graph)
        ask_for_learners(io, &job);
    const struct labels *y = filter_wants_labels(io, "y");
    job.ids = filter_wants_names(io, "id");
    filter_read(io);

    job.rows = filter_rows(io);
    job.classes = y && labels_count(y, 0, NULL) > 0 ? y->classes.count : 0;
    job.has_copies = !job.has_given_graph && filter_has(io, COPIES_RECORD);

    struct error error;
    struct plan plan = {0};
    if (!tune(&job, &plan, &error) || !print_plan(&plan, is_binary, io->command, &error))
        filter_fail(io, &error);
    plan_free(&plan);
    return filter_finish(io);
}
