/* tune - print the pipeline that suits a stream */
#include "tune/tune.h"
#include "base/memory.h"
#include "cli/filter.h"
#include "matrix/components.h"
#include "pack/frame.h"

#include <string.h>

/* Whether W came from the user, and so has no parents, beside features that could join its pieces. */
static bool has_graph_and_features(const struct filter *io)
{
    const int64_t place = relay_find(&io->relay, "W");
    return place >= 0 && !io->relay.all.entries[place].parents && contents_vectors(&io->relay.all);
}

static bool is_in_pieces(struct filter *io, const struct graph *w)
{
    struct error error;
    int32_t *component;
    if (!ALLOCATE(component, w->nodes, &error))
        filter_fail(io, &error);
    const int64_t components = graph_components(w, NONZERO_EDGES, component);
    free(component);
    return components > 1;
}

static void ask_for_features(struct filter *io, struct tuning *job)
{
    const bool wants_image = job->features == FEATURES_HOG && filter_has(io, "image");
    const char *name = wants_image ? "image" : filter_vectors_name(io, NULL);
    if (strcmp(name, "image") == 0)
        job->pictures = filter_needs_images(io, name);
    else
        job->vectors = filter_needs_matrix(io, name);
    job->is_code = strcmp(name, "Z") == 0;
}

int main(int argc, char **argv)
{
    struct tuning job = {0};
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "features", &job.features, features_names,
                      "compare pictures by their gradients or their raw pixels"),
        OPTION_END,
    };
    struct filter *io = filter_open("tune", argc, argv, options);
    const struct graph *given = has_graph_and_features(io) ? filter_needs_graph(io, "W") : NULL;
    if (given || !filter_has(io, "W") || job.features == FEATURES_HOG)
        ask_for_features(io, &job);
    const struct labels *y = filter_wants_labels(io, "y");
    const struct fit *fit = job.vectors ? filter_wants(io, "fit", &fit_record) : NULL;
    job.ids = filter_wants_names(io, "id");
    filter_read(io);

    job.rows = filter_rows(io);
    job.classes = y && labels_count(y, 0, NULL) > 0 ? y->classes.count : 0;
    job.has_categories = fit && frame_fit_has_categories(fit);
    job.only_bridges = given && is_in_pieces(io, given);
    if (given && !job.only_bridges)
        job = (struct tuning){.rows = job.rows, .classes = job.classes};
    struct error error;
    struct buffer line = {0};
    if (!tune(&job, &line, &error))
        filter_fail(io, &error);
    fprintf(command_text_output(io->command), "%s\n", buffer_text(&line));
    buffer_free(&line);
    return filter_finish(io);
}
