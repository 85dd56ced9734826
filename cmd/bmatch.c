/* bmatch - the heaviest graph in which every row has b edges (Jebara, Wang and Chang, 2009) */
#include "matching/bmatch.h"
#include "cli/filter.h"

#include <string.h>

static bool match_vectors(const struct matrix *vectors, enum metric metric, int64_t b, struct graph *out,
                          struct bmatch_proof *proof, struct error *error)
{
    struct space space = {0};
    bool ok = space_open(&space, vectors, metric, error) && bmatch_pairs(&space, b, out, proof, error);
    if (ok && metric == METRIC_COSINE && space.zero_rows > 0)
        notice("%" PRId64 " row%s of zeros: a cosine with such a row counts as 0", space.zero_rows,
               plural(space.zero_rows));
    space_free(&space);
    return ok;
}

static void report_degrees(const struct graph *matching, int64_t b, bool among_edges)
{
    int64_t short_rows = 0, last = 0;
    for (int64_t i = 0; i < matching->nodes; i++)
        if (graph_degree(matching, i) < b) {
            short_rows++;
            last = i;
        }
    if (short_rows == 1 && 2 * graph_edges(matching) == matching->nodes * b - 1)
        notice("%" PRId64 " rows times -b %" PRId64 " is odd, so row %" PRId64 " has degree %" PRId64, matching->nodes,
               b, last + 1, b - 1);
    else if (short_rows > 0 && among_edges)
        notice("W's edges leave %" PRId64 " row%s with a degree under %" PRId64 "; --from X or Z takes all pairs",
               short_rows, plural(short_rows), b);
}

int main(int argc, char **argv)
{
    int64_t b = 5;
    enum metric metric = METRIC_COSINE;
    const char *from = NULL, *certificate_path = NULL;
    const struct option_spec options[] = {
        OPTION_INTEGER('b', "degree", &b, 1, MOST_ROWS, "edges for each row"),
        OPTION_CHOICE(0, "metric", &metric, metric_names, "the weight of a pair of vectors"),
        OPTION_TEXT(0, "from", &from, "RECORD", "choose among all pairs of these vectors, even if there is a W"),
        OPTION_OUTPUT(0, "certificate", &certificate_path, WRITES_TEXT, "write the duals that prove the optimum"),
        OPTION_END,
    };
    struct command *command = command_start("bmatch", argc, argv, options);
    if (certificate_path && strcmp(certificate_path, "-") == 0 && !command->output_path)
        command_usage(command, "--certificate - needs -o FILE for the stream");
    struct filter *io = filter_start(command, command->operands[0]);

    struct error error;
    bool among_edges = from ? strcmp(from, "W") == 0 : filter_has(io, "W");
    const struct graph *w = among_edges ? filter_needs_graph(io, "W") : NULL;
    const struct matrix *vectors = among_edges ? NULL : filter_needs_vectors(io, from);
    if (among_edges && command_given(command, "metric"))
        notice("--metric has no effect on W's weights; --from X or Z takes all pairs of vectors");
    if (!among_edges && b >= filter_rows(io)) {
        error_set(&error, "-b %" PRId64 " needs at least %" PRId64 " rows; %s has %" PRId64, b, b + 1,
                  filter_vectors_name(io, from), filter_rows(io));
        filter_fail(io, &error);
    }
    struct output *certificate = certificate_path ? command_extra_output(command, certificate_path) : NULL;
    struct graph *matching = filter_makes_graph(io, "W");
    if (vectors)
        filter_records_metric(io, "W", filter_vectors_name(io, from), metric_names[metric]);
    filter_read(io);

    if (vectors && !command_given(command, "metric") && !check_cosine_columns(vectors->columns, &error))
        filter_fail(io, &error);
    struct bmatch_proof proof = {0};
    bool ok =
        w ? bmatch_edges(w, b, matching, &proof, &error) : match_vectors(vectors, metric, b, matching, &proof, &error);
    if (ok && certificate)
        bmatch_proof_print(&proof, certificate->file);
    bmatch_proof_free(&proof);
    if (!ok)
        filter_fail(io, &error);
    report_degrees(matching, b, among_edges);
    return filter_finish(io);
}
