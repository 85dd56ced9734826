/* lowrank-code - give each row a low-rank code (Li and Fu, 2013) */
#include "cli/filter.h"
#include "code/lrcb.h"
#include "code/spectral.h"

enum model { MODEL_LRCB, MODEL_SPECTRAL };
static const char *const model_names[] = {"lrcb", "spectral", NULL};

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
    struct matrix *z = filter_makes_matrix(io, to ? to : "Z");
    struct fit *fit = filter_makes_fit(io, filter_vectors_name(io, from), to ? to : "Z");
    filter_read(io);

    spectral.rank = how.rank;
    if (!(model == MODEL_LRCB ? lrcb_code(x, &how, z, fit, &error) : spectral_code(x, &spectral, z, fit, &error)))
        filter_fail(io, &error);
    return filter_finish(io);
}
