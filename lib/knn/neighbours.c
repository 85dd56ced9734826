#include "knn/neighbours.h"

#include "knn/collector.h"

/* Fill new lists for `queries` from `base`, in which the rows are numbered from 0. */
static bool collect(const struct space *space, struct scanner *scanner, struct row_set queries, struct row_set base,
                    int64_t k, struct neighbours *out, struct error *error)
{
    if (!neighbours_create(out, queries.first, queries.count, k, error))
        return false;
    struct collector collector = {.space = space, .lists = out, .rows = queries, .shift = -base.first};
    if (!collector_run(&collector, scanner, base, error)) {
        neighbours_free(out);
        return false;
    }
    neighbours_sort(out);
    return true;
}

bool neighbours_of_range(const struct space *space, struct scanner *scanner, int64_t first, int64_t count, int64_t k,
                         struct neighbours *out, struct error *error)
{
    return collect(space, scanner, (struct row_set){.first = first, .count = count},
                   (struct row_set){.count = space->rows}, k, out, error);
}

bool neighbours_exact(const struct space *space, int64_t k, struct neighbours *out, struct error *error)
{
    *out = (struct neighbours){0};
    struct scanner *scanner = scanner_open(space, error);
    const bool ok = scanner && neighbours_of_range(space, scanner, 0, space->rows, k, out, error);
    scanner_free(scanner);
    return ok;
}

bool neighbours_among(const struct matrix *queries, const struct matrix *base, enum metric metric, int64_t k,
                      struct neighbours *out, struct error *error)
{
    *out = (struct neighbours){0};
    struct space space;
    if (!space_open_two(&space, queries, base, metric, error))
        return false;
    struct scanner *scanner = scanner_open(&space, error);
    const bool ok = scanner && collect(&space, scanner, (struct row_set){.count = queries->rows},
                                       (struct row_set){.first = queries->rows, .count = base->rows}, k, out, error);
    scanner_free(scanner);
    space_free(&space);
    return ok;
}
