/* join-views - put several views of the rows side by side */
#include "cli/filter.h"
#include "views/join.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each --from is a list such as "colour,texture=2". */
static void parse_views(struct command *command, const struct names *lists, struct names *names, double *weights)
{
    struct error error;
    for (int64_t k = 0; k < lists->count; k++)
        for (const char *item = names_at(lists, k), *end; item; item = *end ? end + 1 : NULL) {
            const char *equals = item + strcspn(item, "=,");
            char *rest = (char *)equals;
            const double weight = *equals == '=' ? strtod(equals + 1, &rest) : 1;
            end = strchrnul(item, ',');
            if (equals == item || rest != end || !(weight > 0 && isfinite(weight)))
                command_usage(command, "--from takes RECORD or RECORD=WEIGHT, with a weight above 0, not '%.*s'",
                              (int)(end - item), item);
            if (names->count == MOST_RECORDS)
                command_usage(command, "at most %d views can be joined", MOST_RECORDS);
            weights[names->count] = weight;
            if (!names_add_bytes(names, item, equals - item, &error))
                command_fail(&error);
        }
    if (names->count == 0)
        command_usage(command, "name the views, as in --from colour,texture");
}

int main(int argc, char **argv)
{
    struct names lists = {0}, names = {0};
    const char *to = "Z";
    const struct option_spec options[] = {
        OPTION_LIST(0, "from", &lists, "A,B=WEIGHT,...", "the views, each with a total variance of 1 or its weight"),
        OPTION_TO(&to),
        OPTION_END,
    };
    struct command *command = command_start("join-views", argc, argv, options);
    double weights[MOST_RECORDS];
    parse_views(command, &lists, &names, weights);

    struct filter *io = filter_start(command, command->operands[0]);
    const struct matrix *views[MOST_RECORDS];
    for (int64_t v = 0; v < names.count; v++)
        views[v] = filter_needs_matrix(io, filter_vectors_name(io, names_at(&names, v)));
    struct matrix *joined = filter_makes_matrix(io, to);
    struct fit *fit = filter_makes_fit(io, names_at(&names, 0), to);
    filter_read(io);

    struct error error;
    if (!join_views(&names, views, weights, joined, fit, &error))
        filter_fail(io, &error);
    names_free(&names);
    return filter_finish(io);
}
