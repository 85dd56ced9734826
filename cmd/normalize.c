/* normalize - scale the vectors */
#include "cli/filter.h"
#include "code/scaling.h"
#include "code/used_columns.h"

#include <stdlib.h>
#include <string.h>

/* Each of these returns how many rows came out zero. */
static int64_t scale_by_blocks(struct filter *io, const char *name, const char *to, const struct scaling *how)
{
    const struct matrix *block = filter_needs_blocks(io, name, &matrix_record);
    struct matrix *scaled = filter_makes_blocks(io, to, &matrix_record, ROW_AXIS);
    struct fit *fit = filter_makes_fit(io, name, to);
    filter_read(io);

    struct error error;
    int64_t zero_rows = 0;
    while (filter_next_block(io)) {
        if (!matrix_convert(block, element_working_type(block->type), scaled, &error) ||
            !scale_in_place(scaled, filter_block_start(io), how, fit->count ? NULL : fit, &error))
            filter_fail(io, &error);
        zero_rows += count_zero_rows(scaled);
        filter_put_block(io, scaled);
    }
    return zero_rows;
}

static int64_t scale_whole(struct filter *io, const char *name, const char *to, const struct scaling *asked,
                           bool drops_empty)
{
    const bool has_blocks = (asked->robust || asked->rank) && strcmp(name, "X") == 0 && filter_has(io, "fit");
    const struct fit *earlier = has_blocks ? filter_needs(io, "fit", &fit_record) : NULL;
    bool is_pixels = strcmp(name, "image") == 0;
    const struct matrix *pixels = is_pixels ? filter_needs_vectors(io, name) : NULL;
    struct matrix *x = is_pixels ? NULL : filter_needs(io, name, &matrix_record);
    struct matrix *scaled = filter_makes_matrix(io, to);
    struct fit *fit = filter_makes_fit(io, name, to);
    if (drops_empty && strcmp(to, "X") == 0)
        filter_drops(io, "columns");
    filter_read(io);

    struct error error;
    struct scaling how = *asked;
    if (!source_blocks_from_fit(earlier, &how.blocks, &error))
        filter_fail(io, &error);
    if (x) {
        *scaled = *x;
        *x = (struct matrix){0};
        if (drops_empty && !drop_empty_columns(scaled, fit, &error))
            filter_fail(io, &error);
    }
    if (!(x ? scale_in_place(scaled, 0, &how, fit, &error) : scale_features(pixels, &how, scaled, fit, &error)))
        filter_fail(io, &error);
    free(how.blocks.at);
    return count_zero_rows(scaled);
}

int main(int argc, char **argv)
{
    struct scaling how = {0};
    bool drops_empty = false;
    const char *from = NULL, *to = NULL;
    const struct option_spec options[] = {
        OPTION_FLAG(0, "drop-empty", &drops_empty, "drop the columns in which a sparse matrix has no entry"),
        OPTION_FLAG(0, "clip", &how.clip, "pull in the values that lie far outside those of all the columns"),
        OPTION_REAL(0, "times", &how.times, ABOVE_ZERO, DBL_MAX, "multiply every value by this"),
        OPTION_FLAG(0, "log", &how.log, "take log(1 + x) of counts"),
        OPTION_FLAG(0, "tf-idf", &how.tf_idf, "take log(1 + x) of counts, and weigh rare columns up"),
        OPTION_FLAG(0, "sqrt", &how.sqrt, "take square roots, keeping the sign"),
        OPTION_FLAG(0, "robust", &how.robust, "pull in each column's outliers, then standardise; weigh blocks fairly"),
        OPTION_FLAG(0, "rank", &how.rank, "replace each value by its quantile in its column; weigh blocks fairly"),
        OPTION_FLAG(0, "centre", &how.centre, "give each column a mean of 0"),
        OPTION_FLAG(0, "standardise", &how.standardise, "give each column a mean of 0 and a deviation of 1"),
        OPTION_FLAG(0, "range", &how.range, "make each column run from 0 to 1"),
        OPTION_FLAG(0, "unit", &how.unit, "give each row length 1; the default when nothing else is asked"),
        OPTION_FROM(&from),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct command *command = command_start("normalize", argc, argv, options);
    if (how.log + how.tf_idf + how.sqrt > 1 || how.centre + how.standardise + how.range > 1)
        command_usage(command,
                      "give at most one of --log, --tf-idf and --sqrt, and one of --centre, --standardise and --range");
    command_forbid_together(command, "robust", "rank");
    how.unit |= scaling_is_row_wise(&how) && !how.log && !how.sqrt && how.times == 0 && !drops_empty;

    struct filter *io = filter_start(command, command->operands[0]);
    const char *name = filter_vectors_name(io, from);
    const bool is_pixels = strcmp(name, "image") == 0,
               streams = scaling_is_row_wise(&how) && !is_pixels && !drops_empty;
    const char *result = to ? to : is_pixels ? "X" : name;
    int64_t zero_rows =
        streams ? scale_by_blocks(io, name, result, &how) : scale_whole(io, name, result, &how, drops_empty);
    if (how.unit)
        notice_zero_rows(zero_rows);
    return filter_finish(io);
}
