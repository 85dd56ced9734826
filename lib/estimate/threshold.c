#include "estimate/threshold.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>

/* The estimate must clear the precision by so many deviations. More would give up many rows for little. */
static const double CAUTION = 0.5;

bool thresholds_find(const struct run_records *run, const struct calibration *line, struct threshold *thresholds,
                     int count, struct error *error)
{
    double *confidence;
    int64_t rows = 0;
    if (!ALLOCATE(confidence, run->f->rows, error))
        return false;
    for (int64_t i = 0; i < run->f->rows; i++)
        if (inferred_class(run, i) != UNKNOWN)
            confidence[rows++] = run->f->confidence[i];
    qsort(confidence, (size_t)rows, sizeof *confidence, compare_doubles);

    struct tally tally = {0};
    for (int k = 0; k < count; k++)
        thresholds[k] = (struct threshold){thresholds[k].precision, INFINITY, 0};
    for (int64_t i = rows - 1; i >= 0; i--) {
        tally_add(&tally, line, confidence[i]);
        /* No threshold parts equal confidences. */
        if (i > 0 && confidence[i - 1] == confidence[i])
            continue;
        const double share = tally_share(&tally, line, -CAUTION);
        for (int k = 0; k < count; k++)
            if (share >= thresholds[k].precision)
                thresholds[k] = (struct threshold){thresholds[k].precision, confidence[i], tally.rows};
    }
    free(confidence);
    return true;
}
