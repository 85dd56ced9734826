/* lowrank-code - give each row a low-rank code (Li and Fu, 2013) */
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/filter.h"
#include "code/lrcb.h"
#include "code/spectral.h"

enum model { MODEL_LRCB, MODEL_SPECTRAL };
static const char *const model_names[] = {"lrcb", "spectral", NULL};

/*
 * Dense rows are coded a block at a time and then let go, so that this filter shrinks as the next one grows.
 * A sparse product is quicker whole.
 */
static void put_spectral_code(struct filter *io, const struct fit_step *step, const struct matrix *x, struct matrix *z)
{
    enum { BLOCK_ROWS = 4096 };
    struct error error;
    struct matrix block = *x;
    int64_t first = 0;
    do {
        if (!matrix_is_sparse(x)) {
            block.rows = min64(BLOCK_ROWS, x->rows - first);
            block.values = element_at(x->type, x->values, first * x->columns);
        }
        if (!spectral_replay(step, &block, z, &error))
            filter_fail(io, &error);
        filter_put_block(io, z);
        first += block.rows;
        if (!matrix_is_sparse(x))
            memory_discard(x->values, element_at(x->type, x->values, first * x->columns));
    } while (first < x->rows);
}

int main(int argc, char **argv)
{
    enum model model = MODEL_LRCB;
    struct lrcb_options how = lrcb_defaults();
    struct spectral_options spectral = {.seed = 1};
    const char *from = NULL, *to = NULL;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "model", &model, model_names, "the kind of code"),
        OPTION_INTEGER(0, "rank", &how.rank, 1, MOST_ROWS, "rank that the codes are drawn to; the data may cap it"),
        OPTION_REAL(0, "lambda1", &how.lambda1, ABOVE_ZERO, 1e12, "lrcb: the price of noise"),
        OPTION_REAL(0, "lambda2", &how.lambda2, 0, 1e12, "lrcb: the reward for agreeing with the matching"),
        OPTION_INTEGER('b', "degree", &how.b, 1, MOST_ROWS, "lrcb: edges for each row in that matching"),
        OPTION_INTEGER(0, "taper", &spectral.taper, 0, MOST_COLUMNS,
                       "spectral: keep N directions, and lower each weight by that of the next"),
        OPTION_SEED(&spectral.seed),
        OPTION_FROM(&from),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct filter *io = filter_open("lowrank-code", argc, argv, options);

    struct error error;
    const struct matrix *x = filter_needs_vectors(io, from);
    if (model == MODEL_LRCB && !lrcb_check(filter_rows(io), 0, &how, &error))
        filter_fail(io, &error);
    struct matrix *z = model == MODEL_LRCB ? filter_makes_matrix(io, to ? to : "Z")
                                           : filter_makes_blocks(io, to ? to : "Z", &matrix_record, ROW_AXIS);
    struct fit *fit = filter_makes_fit(io, filter_vectors_name(io, from), to ? to : "Z");
    filter_read(io);

    spectral.rank = how.rank;
    if (!(model == MODEL_LRCB ? lrcb_code(x, &how, z, fit, &error) : spectral_fit(x, &spectral, fit, &error)))
        filter_fail(io, &error);
    if (model == MODEL_SPECTRAL)
        put_spectral_code(io, &fit->steps[fit->count - 1], x, z);
    return filter_finish(io);
}
