/* The records by which a run's predictions are judged, from a filter's input. */
#ifndef SEEP_CLI_RUN_RECORDS_H
#define SEEP_CLI_RUN_RECORDS_H

#include "cli/filter.h"
#include "estimate/evidence.h"
#include "pool/left_out.h"

#define OPTION_LIKE_RUN(to) OPTION_FILE(0, "like", to, "the saved run from which extend labelled these rows")

static inline struct run_records filter_needs_run(struct filter *io, const char *like)
{
    struct run_records run = {.f = filter_needs_scores(io, "F"), .like = like};
    run.y = filter_wants_labels(io, "y");
    run.asked = filter_wants_labels(io, "asked");
    run.left_out = filter_wants_matrix(io, LEFT_OUT_RECORD);
    return run;
}

#endif
