#include "knn/neighbour_heap.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>

enum { MOST_RANKED = 96 };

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

/*
 * Counting ranks is quadratic, but vectorises and has no branch to mispredict; and a list in order, farthest first, is
 * a heap. Returns false if there is a tie.
 */
static bool choose_by_rank(struct neighbours *lists, int64_t r, double sign, const double *value, const int32_t *index,
                           int64_t count)
{
    float key[MOST_RANKED]; /* rounding may make a tie, but never reverses an order */
    const int64_t padded = ceil_div(count, 8) * 8, k = lists->k;
    for (int64_t c = 0; c < padded; c++)
        key[c] = c < count ? (float)(sign * value[c]) : -INFINITY;
    int64_t total = 0;
    uint8_t at_rank[MOST_RANKED] = {0};
    for (int64_t c = 0; c < count; c++) {
        int32_t rank = 0;
#pragma omp simd reduction(+ : rank)
        for (int64_t other = 0; other < padded; other++)
            rank += key[other] > key[c];
        at_rank[rank] = (uint8_t)c;
        total += rank;
    }
    if (total != count * (count - 1) / 2)
        return false;
    for (int64_t rank = 0; rank < k; rank++) {
        lists->similarity[(r + 1) * k - 1 - rank] = sign * value[at_rank[rank]];
        lists->index[(r + 1) * k - 1 - rank] = index[at_rank[rank]];
    }
    return true;
}

void neighbours_choose(struct neighbours *lists, int64_t r, double sign, const double *value, const int32_t *index,
                       int64_t count)
{
    if (count >= lists->k && count <= MOST_RANKED && choose_by_rank(lists, r, sign, value, index, count))
        return;
    neighbours_clear(lists, r);
    for (int64_t c = 0; c < count; c++)
        neighbours_offer(lists, r, sign * value[c], index[c]);
}
