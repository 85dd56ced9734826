/* code-graph - graphs whose weights are the coefficients of a coding model */
#include "code/lrr.h"
#include "code/row_graph.h"
#include "code/working_set.h"
#include "shard/shard.h"

enum model { L1, SPG, LNS, LRR, NNLRS };

static const char *const model_names[] = {"l1", "spg", "lns", "lrr", "nnlrs", NULL};

static int join_by_low_rank(struct command *command, const char *from, const struct lrr_options *how)
{
    struct filter *io = filter_start(command, command->operands[0]);
    const struct matrix *vectors = filter_needs_vectors(io, from);
    struct graph *w = filter_makes_graph(io, "W");
    filter_read(io);
    struct error error;
    if (!lrr_graph(vectors, how, w, &error))
        filter_fail(io, &error);
    return filter_finish(io);
}

int main(int argc, char **argv)
{
    int model = -1;
    struct row_graph_options by_row = {.coding.penalty = 0.001};
    struct lrr_options low_rank = {.lambda = 2.4, .beta = 0.2};
    const char *from = NULL;
    struct shard shard = {0};
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "model", &model, model_names, "the coding model"),
        OPTION_INTEGER('k', "neighbours", &by_row.coding.atoms, 1, MOST_ROWS,
                       "code a row by this many nearest rows; 10 for lns, all for l1 and spg"),
        OPTION_REAL(0, "penalty", &by_row.coding.penalty, LEAST_PENALTY, 1, "spg's weight on the l1 norm"),
        OPTION_REAL(0, "lambda", &low_rank.lambda, 1e-6, 1e6, "lrr's and nnlrs's weight on the error"),
        OPTION_REAL(0, "beta", &low_rank.beta, 0, 1e6, "nnlrs's weight on the l1 norm"),
        OPTION_SHARD(&shard),
        OPTION_FROM(&from),
        OPTION_END,
    };
    struct command *command = command_start("code-graph", argc, argv, options);
    if (model < 0)
        command_usage(command, "give --model l1, spg, lns, lrr or nnlrs");
    bool is_low_rank = model == LRR || model == NNLRS;
    command_allow_only_if(command, !is_low_rank, "neighbours", "--model l1, spg and lns");
    command_allow_only_if(command, !is_low_rank, "shard", "--model l1, spg and lns");
    command_allow_only_if(command, model == SPG, "penalty", "--model spg");
    command_allow_only_if(command, is_low_rank, "lambda", "--model lrr and nnlrs");
    command_allow_only_if(command, model == NNLRS, "beta", "--model nnlrs");
    /* An option out of its range is left out of the history. */
    by_row.coding.penalty = model == SPG ? by_row.coding.penalty : 0;
    low_rank.lambda = is_low_rank ? low_rank.lambda : 0;
    low_rank.beta = model == NNLRS ? low_rank.beta : -1;
    low_rank.nonnegative = model == NNLRS;
    if (is_low_rank)
        return join_by_low_rank(command, from, &low_rank);

    by_row.coding.model = model == L1 ? ROW_ROBUST : model == SPG ? ROW_NONNEGATIVE : ROW_CONVEX;
    if (!by_row.coding.atoms)
        by_row.coding.atoms = model == LNS ? 10 : MOST_ROWS;
    struct filter *io = shard_open(&shard, command);
    const struct matrix *vectors = filter_needs_vectors(io, from);
    shard_makes_graph(&shard, MERGE_HALF_SUM);
    filter_read(io);
    struct error error;
    if (!row_graph_edges(vectors, &by_row, shard.first, shard.rows, &shard.edges, &error))
        filter_fail(io, &error);
    return shard_finish(&shard);
}
