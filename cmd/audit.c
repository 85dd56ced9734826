/* audit - list the known labels, most doubtful first */
#include "advise/audit.h"
#include "base/numbers.h"
#include "cli/row_display.h"
#include "pool/left_out.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    int64_t count = 0;
    struct names show = {0};
    const struct option_spec options[] = {
        OPTION_INTEGER('n', "count", &count, 1, MOST_ROWS, "list only this many"),
        OPTION_SHOW(&show),
        OPTION_END,
    };
    struct filter *io = filter_open("audit", argc, argv, options);
    const struct graph *w = filter_has(io, LEFT_OUT_RECORD) ? filter_wants_graph(io, "W") : filter_needs_graph(io, "W");
    const struct labels *y = filter_needs_labels(io, "y");
    const struct advice_file file = filter_wants_advice_file(io, ADVICE_AUDIT, &show);
    filter_read(io);

    struct error error;
    struct advice advice = {0};
    if (!audit_labels(w, file.left_out, y, &advice, &error))
        filter_fail(io, &error);
    if (count)
        advice.count = min64(advice.count, count);
    filter_write_advice(io, &file, &advice);
    free(advice.at);
    return filter_finish(io);
}
