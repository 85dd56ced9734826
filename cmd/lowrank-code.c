/* lowrank-code - give each row a low-rank code (Li and Fu, 2013) */
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/filter.h"
#include "code/lrcb.h"
#include "code/scaling.h"
#include "code/spectral.h"

#include <string.h>

enum model { MODEL_LRCB, MODEL_SPECTRAL };
static const char *const model_names[] = {"lrcb", "spectral", NULL};

static void scale_to_unit(struct filter *io, struct matrix *x, struct fit *fit)
{
    struct error error;
    if (!scale_in_place(x, 0, &(struct scaling){.unit = true}, fit, &error))
        filter_fail(io, &error);
}

/*
 * Dense rows are coded a block at a time and then let go, so that this filter shrinks as the next one grows.
 * A sparse product is quicker whole.
 */
static void put_spectral_code(struct filter *io, struct fit *fit, bool to_unit, const struct matrix *x,
                              struct matrix *z)
{
    enum { BLOCK_ROWS = 4096 };
    struct error error;
    struct matrix block = *x;
    const int64_t step = fit->count - 1;
    int64_t first = 0;
    do {
        if (!matrix_is_sparse(x)) {
            block.rows = min64(BLOCK_ROWS, x->rows - first);
            block.values = element_at(x->type, x->values, first * x->columns);
        }
        if (!spectral_replay(&fit->steps[step], &block, z, &error))
            filter_fail(io, &error);
        if (to_unit)
            scale_to_unit(io, z, first == 0 ? fit : NULL);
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
    bool unit_rows = false, unit_codes = false;
    const char *from = NULL, *to = NULL;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "model", &model, model_names, "the kind of code"),
        OPTION_INTEGER(0, "rank", &how.rank, 1, MOST_ROWS, "rank that the codes are drawn to; the data may cap it"),
        OPTION_REAL(0, "lambda1", &how.lambda1, ABOVE_ZERO, 1e12, "lrcb: the price of noise"),
        OPTION_REAL(0, "lambda2", &how.lambda2, 0, 1e12, "lrcb: the reward for agreeing with the matching"),
        OPTION_INTEGER('b', "degree", &how.b, 1, MOST_ROWS, "lrcb: edges for each row in that matching"),
        OPTION_INTEGER(0, "taper", &spectral.taper, 0, MOST_COLUMNS,
                       "spectral: keep N directions, and lower each weight by that of the next"),
        OPTION_FLAG(0, "unit-rows", &unit_rows, "spectral: first scale each row to unit length"),
        OPTION_FLAG(0, "unit-codes", &unit_codes, "spectral: scale each code to unit length"),
        OPTION_SEED(&spectral.seed),
        OPTION_FROM(&from),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct command *command = command_start("lowrank-code", argc, argv, options);
    command_allow_only_if(command, model == MODEL_SPECTRAL, "unit-rows", "--model spectral");
    command_allow_only_if(command, model == MODEL_SPECTRAL, "unit-codes", "--model spectral");

    struct error error;
    struct filter *io = filter_start(command, command->operands[0]);
    const char *name = filter_vectors_name(io, from);
    if (unit_rows && strcmp(name, "image") == 0)
        command_usage(command, "--unit-rows needs a matrix; put pictures through normalize first");
    struct matrix *scaled = unit_rows ? filter_needs(io, name, &matrix_record) : NULL;
    const struct matrix *x = scaled ? scaled : filter_needs_vectors(io, from);
    if (model == MODEL_LRCB && !lrcb_check(filter_rows(io), 0, &how, &error))
        filter_fail(io, &error);
    struct matrix *z = model == MODEL_LRCB ? filter_makes_matrix(io, to ? to : "Z")
                                           : filter_makes_blocks(io, to ? to : "Z", &matrix_record, ROW_AXIS);
    struct fit *fit = filter_makes_fit(io, name, to ? to : "Z");
    filter_read(io);

    if (scaled) {
        scale_to_unit(io, scaled, fit);
        notice_zero_rows(count_zero_rows(scaled));
    }
    spectral.rank = how.rank;
    if (!(model == MODEL_LRCB ? lrcb_code(x, &how, z, fit, &error) : spectral_fit(x, &spectral, fit, &error)))
        filter_fail(io, &error);
    if (model == MODEL_SPECTRAL)
        put_spectral_code(io, fit, unit_codes, x, z);
    return filter_finish(io);
}
