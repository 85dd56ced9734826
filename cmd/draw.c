/* draw - picture the rows, the graph or the confusion matrix */
#include "cli/filter.h"
#include "draw/pictures.h"

#include <stdlib.h>
#include <string.h>

/* The classes come from `by`, or else from the first of three records that the stream has. */
static struct classed_rows want_classes(struct filter *io, const char *by, const char *first, const char *second)
{
    if (!by)
        by = filter_has(io, first) ? first : filter_has(io, second) ? second : filter_has(io, "y") ? "y" : NULL;
    struct classed_rows rows = {filter_rows(io), .given = filter_wants_labels(io, "y"),
                                .ids = filter_wants_names(io, "id")};
    if (by && strcmp(by, "F") == 0)
        rows.predicted = filter_needs_scores(io, by);
    else if (by)
        rows.labelled = filter_needs_labels(io, by);
    return rows;
}

static bool read_classes(struct filter *io, const struct classed_rows *rows, struct error *error)
{
    filter_read(io);
    return !rows->predicted || !rows->given || scores_check_labels(rows->predicted, rows->given, error);
}

static bool show_rows(struct filter *io, const char *by, int64_t seed, bool as_csv, struct error *error)
{
    struct classed_rows rows = want_classes(io, by, "F", "truth");
    const struct graph *w = filter_wants_graph(io, "W");
    /* Only to see whether the rows are points in the plane already. */
    const struct matrix *x = filter_wants_matrix(io, "X");
    if (!read_classes(io, &rows, error))
        return false;
    bool is_planar = x && x->columns == 2;
    if (!is_planar)
        filter_require(io, "W");
    struct layout layout = {0};
    bool ok = (is_planar ? layout_points(x, rows.given, seed, &layout, error)
                         : layout_graph(w, rows.given, seed, &layout, error));
    if (ok && as_csv)
        draw_places(&layout, rows.ids, command_text_output(io->command));
    else if (ok)
        ok = draw_rows(&layout, &rows, command_text_output(io->command), error);
    free(layout.points);
    return ok;
}

static bool show_graph(struct filter *io, const char *by, bool as_png, struct error *error)
{
    FILE *out = (as_png ? command_binary_output : command_text_output)(io->command);
    struct classed_rows rows = want_classes(io, by, "truth", "F");
    const struct graph *w = filter_needs_graph(io, "W");
    return read_classes(io, &rows, error) && draw_graph(w, &rows, as_png, out, error);
}

static bool show_confusion(struct filter *io, struct error *error)
{
    const struct scores *f = filter_needs_scores(io, "F");
    const struct labels *truth = filter_needs_labels(io, "truth"), *y = filter_wants_labels(io, "y");
    filter_read(io);
    struct scoring scoring;
    bool ok = score_predictions(f, y, truth, &scoring, error) &&
              draw_confusion(&scoring, command_text_output(io->command), error);
    scoring_free(&scoring);
    return ok;
}

int main(int argc, char **argv)
{
    static const char *const views[] = {"rows", "graph", "confusion", NULL}, *const formats[] = {"svg", "png", "csv",
                                                                                                 NULL};
    enum { ROWS, GRAPH, CONFUSION } view = ROWS;
    enum { BY_NAME = -1, SVG, PNG, CSV } format = BY_NAME;
    const char *by = NULL;
    int64_t seed = 1;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "view", &view, views, "what to draw"),
        OPTION_TEXT(0, "by", &by, "RECORD", "colour or sort the rows by F, truth or y"),
        OPTION_CHOICE(0, "format", &format, formats,
                      "SVG unless -o ends in .png; PNG is for --view graph, CSV for rows"),
        OPTION_SEED(&seed),
        OPTION_END,
    };
    struct command *command = command_start("draw", argc, argv, options);
    const char *ending = command->output_path ? strrchr(command->output_path, '.') : NULL;
    bool as_png = format == PNG || (format == BY_NAME && ending && strcasecmp(ending, ".png") == 0);
    if (as_png && view != GRAPH)
        command_usage(command, "only --view graph can be a PNG; write an SVG, which rsvg-convert turns into one");
    if (format == CSV && view != ROWS)
        command_usage(command, "only --view rows has places to list as CSV");

    struct error error;
    struct filter *io = filter_start(command, command->operands[0]);
    if (!(view == ROWS    ? show_rows(io, by, seed, format == CSV, &error)
          : view == GRAPH ? show_graph(io, by, as_png, &error)
                          : show_confusion(io, &error)))
        filter_fail(io, &error);
    return filter_finish(io);
}
