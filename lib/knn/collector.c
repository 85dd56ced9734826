#include "knn/collector.h"

#include "base/memory.h"
#include "knn/no_shared_column.h"

static int64_t list_of(struct row_set rows, int64_t i)
{
    if (!rows.list)
        return i - rows.first;
    const int32_t *found =
        bsearch(&(int32_t){(int32_t)i}, rows.list, (size_t)rows.count, sizeof *found, compare_int32s);
    return found - rows.list;
}

static void visit(void *context, int64_t i, int64_t j, double upper)
{
    const struct collector *collector = context;
    struct neighbours *lists = collector->lists;
    const int64_t r = list_of(collector->rows, i), root = r * lists->k;
    const int32_t listed = (int32_t)(j + collector->shift);
    if (!is_farther(lists->similarity[root], lists->index[root], upper, listed))
        return; /* which spares a crowd of identical rows the sums */
    neighbours_offer(lists, r, space_similarity(collector->space, i, j), listed);
    if (lists->similarity[root] > collector->scan.bar[i])
        collector->scan.bar[i] = lists->similarity[root];
}

bool collector_start(struct collector *collector, struct error *error)
{
    const struct neighbours *lists = collector->lists;
    collector->scan = (struct scan){.wanted = lists->k, .visit = visit, .context = collector};
    if (!ALLOCATE(collector->scan.bar, collector->space->rows, error))
        return false;
#pragma omp parallel for if (lists->rows > 100000)
    for (int64_t r = 0; r < lists->rows; r++)
        collector->scan.bar[row_set_at(collector->rows, r)] = lists->similarity[r * lists->k];
    return true;
}

void collector_end(struct collector *collector)
{
    free(collector->scan.bar);
    collector->scan.bar = NULL;
}

bool collector_run(struct collector *collector, struct scanner *scanner, struct row_set base, struct error *error)
{
    if (!collector_start(collector, error))
        return false;
    collector->scan.may_skip_no_shared_column = true;
    scan_between(scanner, &collector->scan, collector->rows, base);
    collector_end(collector);
    return !space_is_sparse(collector->space) ||
           offer_rows_with_no_shared_column(collector->space, collector->lists, collector->rows, collector->shift, base,
                                            error);
}
