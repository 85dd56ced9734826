#include "knn/no_shared_column.h"

#include "base/memory.h"

#include <math.h>

/* In this order, no row is nearer than the one before it to a row that shares a column with neither. */
struct candidate {
    double length2; /* or 0, for a metric that ignores it */
    int32_t row;
    int32_t next_longer; /* its place */
};

static int compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first, *b = second;
    return a->length2 != b->length2 ? compare_doubles(&a->length2, &b->length2) : compare_int32s(&a->row, &b->row);
}

static void complete_list(const struct space *space, struct neighbours *lists, int64_t r, int64_t i, int64_t shift,
                          const struct candidate *candidate, int64_t count)
{
    const int64_t root = r * lists->k;
    for (int64_t c = 0; c < count;) {
        const int32_t j = candidate[c].row, listed = (int32_t)(j + shift);
        const double if_unshared = space->metric == METRIC_EUCLIDEAN ? -sqrt(space->length2[i] + space->length2[j]) : 0;
        if (if_unshared < lists->similarity[root])
            return;
        const bool loses_tie = if_unshared == lists->similarity[root] && listed > lists->index[root];
        if (!loses_tie && j != i && !neighbours_has(lists, r, listed))
            neighbours_offer(lists, r, space_similarity(space, i, j), listed);
        c = loses_tie ? candidate[c].next_longer : c + 1;
    }
}

bool offer_rows_with_no_shared_column(const struct space *space, struct neighbours *lists, struct row_set rows,
                                      int64_t shift, struct row_set base, struct error *error)
{
    const bool by_length = space->metric == METRIC_EUCLIDEAN;
    struct candidate *candidate;
    if (!ALLOCATE(candidate, base.count, error))
        return false;
    for (int64_t c = 0; c < base.count; c++) {
        candidate[c].row = (int32_t)row_set_at(base, c);
        candidate[c].length2 = by_length ? space->length2[candidate[c].row] : 0;
    }
    if (by_length || base.list)
        qsort(candidate, (size_t)base.count, sizeof *candidate, compare_candidates);
    for (int64_t c = base.count - 1; c >= 0; c--) {
        const bool is_last = c + 1 == base.count || candidate[c + 1].length2 > candidate[c].length2;
        candidate[c].next_longer = is_last ? (int32_t)c + 1 : candidate[c + 1].next_longer;
    }
#pragma omp parallel for schedule(dynamic, 256) if (rows.count > 256)
    for (int64_t r = 0; r < rows.count; r++)
        complete_list(space, lists, r, row_set_at(rows, r), shift, candidate, base.count);
    free(candidate);
    return true;
}
