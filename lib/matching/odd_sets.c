/*
 * In depth-first order, the smallest set around sets s < t is the outermost parent of s + 1 .. t, which is the one with
 * the least z_total. Row k of the table holds that least value for every run of 2^k sets.
 */
#include "matching/odd_sets.h"

#include "base/memory.h"
#include "base/numbers.h"

static int floor_log2(int64_t x)
{
    return 63 - __builtin_clzll((uint64_t)x);
}

bool odd_sets_index(struct odd_sets *proof, struct error *error)
{
    int64_t count = proof->count, rows = floor_log2(count) + 1;
    if (!ALLOCATE(proof->least, rows * count, error))
        return false;
    int64_t *row = proof->least;
    for (int64_t s = 0; s < count; s++)
        row[s] = proof->sets[proof->sets[s].parent].z_total;
    for (int64_t half = 1; 2 * half <= count; half *= 2, row += count)
        for (int64_t s = 0; s + 2 * half <= count; s++)
            row[count + s] = min64(row[s], row[s + half]);
    return true;
}

int64_t odd_sets_shared(const struct odd_sets *proof, int64_t u, int64_t v)
{
    int64_t s = min64(proof->innermost[u], proof->innermost[v]), t = max64(proof->innermost[u], proof->innermost[v]);
    if (s == t)
        return proof->sets[s].z_total;
    int k = floor_log2(t - s);
    const int64_t *row = proof->least + k * proof->count;
    return min64(row[s + 1], row[t + 1 - ((int64_t)1 << k)]);
}

void odd_sets_free(struct odd_sets *proof)
{
    free(proof->dual);
    free(proof->innermost);
    free(proof->sets);
    free(proof->least);
    *proof = (struct odd_sets){0};
}
