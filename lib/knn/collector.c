#include "knn/collector.h"

#include "base/memory.h"
#include "knn/no_shared_column.h"

#include <math.h>

bool neighbours_create(struct neighbours *lists, int64_t first, int64_t rows, int64_t k, struct error *error)
{
    *lists = (struct neighbours){.first = first, .rows = rows, .k = k};
    const int64_t places = size_product(rows, k);
    if (!memory_check((double)rows * (double)k * (sizeof *lists->index + sizeof *lists->similarity),
                      "listing the neighbours", "ask for fewer", error) ||
        !ALLOCATE(lists->index, places, error) || !ALLOCATE(lists->similarity, places, error)) {
        neighbours_free(lists);
        return false;
    }
#pragma omp parallel for if (places > 100000)
    for (int64_t r = 0; r < rows; r++)
        neighbours_clear(lists, r);
    return true;
}

void neighbours_clear(struct neighbours *lists, int64_t r)
{
    for (int64_t p = r * lists->k; p < (r + 1) * lists->k; p++) {
        lists->index[p] = NO_NEIGHBOUR;
        lists->similarity[p] = -INFINITY;
    }
}

void neighbours_free(struct neighbours *lists)
{
    free(lists->index);
    free(lists->similarity);
    *lists = (struct neighbours){0};
}

static bool is_farther(double similarity, int32_t index, double than_similarity, int32_t than_index)
{
    return (similarity < than_similarity) | ((similarity == than_similarity) & (index > than_index));
}

static void replace_farthest(double *similarity, int32_t *index, int64_t count, double new_similarity,
                             int32_t new_index)
{
    int64_t at = 0;
    for (int64_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count)
            child += is_farther(similarity[child + 1], index[child + 1], similarity[child], index[child]);
        if (!is_farther(similarity[child], index[child], new_similarity, new_index))
            break;
        similarity[at] = similarity[child];
        index[at] = index[child];
    }
    similarity[at] = new_similarity;
    index[at] = new_index;
}

void neighbours_sort(struct neighbours *lists)
{
#pragma omp parallel for if (lists->rows * lists->k > 10000)
    for (int64_t r = 0; r < lists->rows; r++) {
        double *similarity = lists->similarity + r * lists->k;
        int32_t *index = lists->index + r * lists->k;
        for (int64_t last = lists->k - 1; last > 0; last--) {
            const double farthest_similarity = similarity[0];
            const int32_t farthest_index = index[0];
            replace_farthest(similarity, index, last, similarity[last], index[last]);
            similarity[last] = farthest_similarity;
            index[last] = farthest_index;
        }
    }
}

void neighbours_offer(struct neighbours *lists, int64_t r, double similarity, int32_t j)
{
    const int64_t root = r * lists->k;
    if (is_farther(lists->similarity[root], lists->index[root], similarity, j))
        replace_farthest(lists->similarity + root, lists->index + root, lists->k, similarity, j);
}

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
    collector->scan.may_skip_disjoint = true;
    scan_between(scanner, &collector->scan, collector->rows, base);
    collector_end(collector);
    return !space_is_sparse(collector->space) || offer_disjoint_rows(collector, base, error);
}
