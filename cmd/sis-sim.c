/* sis-sim - sparsity induced similarity (Cheng, Liu and Yang, 2009) */
#include "code/row_graph.h"
#include "code/working_set.h"
#include "shard/shard.h"

#include <math.h>

int main(int argc, char **argv)
{
    struct row_graph_options how = {.coding.penalty = 0.1, .as_shares = true};
    bool exact = false;
    double neighbourhood = 1.5;
    const char *from = NULL;
    struct shard shard = {0};
    const struct option_spec options[] = {
        OPTION_REAL(0, "penalty", &how.coding.penalty, LEAST_PENALTY, 1, "the lasso's weight on the l1 norm"),
        OPTION_FLAG(0, "exact", &exact, "solve the paper's linear programme, not the lasso"),
        OPTION_REAL(0, "neighbourhood", &neighbourhood, ABOVE_ZERO, MOST_ROWS,
                    "code a row by this many nearest rows for each column"),
        OPTION_INTEGER('k', "neighbours", &how.coding.atoms, 1, MOST_ROWS, "code a row by this many nearest rows"),
        OPTION_SHARD(&shard),
        OPTION_FROM(&from),
        OPTION_END,
    };
    struct command *command = command_start("sis-sim", argc, argv, options);
    command_forbid_together(command, "exact", "penalty");
    command_forbid_together(command, "neighbourhood", "neighbours");
    /* An option out of its range is left out of the history. */
    how.coding.penalty = exact ? 0 : how.coding.penalty;
    neighbourhood = how.coding.atoms ? 0 : neighbourhood;
    struct filter *io = shard_open(&shard, command);
    const struct matrix *vectors = filter_needs_vectors(io, from);
    shard_makes_graph(&shard, MERGE_HALF_SUM);
    filter_read(io);

    how.coding.model = exact ? ROW_EXACT : ROW_LASSO;
    if (!how.coding.atoms)
        how.coding.atoms = (int64_t)ceil(neighbourhood * (double)vectors->columns);
    struct error error;
    if (!check_cosine_columns(vectors->columns, &error) ||
        !row_graph_edges(vectors, &how, shard.first, shard.rows, &shard.edges, &error))
        filter_fail(io, &error);
    return shard_finish(&shard);
}
