/* normalize-cells - log gene counts, and scale the most variable genes */
#include "base/numbers.h"
#include "cli/filter.h"
#include "singlecell/expression.h"

#include <string.h>

enum { BLOCK_ROWS = 4096 };
static const char *const value_names[] = {"auto", "counts", "logged", "scaled", NULL};

int main(int argc, char **argv)
{
    struct expression_options how = expression_defaults();
    const char *from = NULL, *to = NULL;
    const struct option_spec options[] = {
        OPTION_INTEGER(0, "genes", &how.genes, 1, MOST_COLUMNS, "how many of the most variable genes to keep"),
        OPTION_CHOICE(0, "values", &how.values, value_names, "what the values are now"),
        OPTION_FROM(&from),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct filter *io = filter_open("normalize-cells", argc, argv, options);
    const char *source = from ? from : "X", *target = to ? to : source;
    const struct matrix *x = filter_needs_matrix(io, source);
    struct matrix *block = filter_makes_blocks(io, target, &matrix_record, ROW_AXIS);
    struct fit *fit = filter_makes_fit(io, source, target);
    if (strcmp(target, "X") == 0)
        filter_drops(io, "columns");
    filter_read(io);

    struct error error;
    if (!expression_fit(x, &how, fit, &error))
        filter_fail(io, &error);
    for (int64_t first = 0; first < x->rows; first += BLOCK_ROWS) {
        if (!expression_apply(fit->steps, x, first, min64(BLOCK_ROWS, x->rows - first), block, &error))
            filter_fail(io, &error);
        filter_put_block(io, block);
    }
    filter_release(io, x);
    return filter_finish(io);
}
