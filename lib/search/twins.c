#include "search/twins.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, (const char *)bytes + at, sizeof word);
        else
            memcpy(&word, (const char *)bytes + at, size - at);
        hash = mix_bits(hash + word);
    }
    return hash;
}

static uint64_t hash_row(const struct space *space, struct row row)
{
    uint64_t hash = hash_bytes(1, row.values, row.count * cell_size(space->cell));
    return row.column ? hash_bytes(hash, row.column, row.count * sizeof *row.column) : hash;
}

static bool are_twins(const struct space *space, struct row a, struct row b)
{
    return a.count == b.count && memcmp(a.values, b.values, a.count * cell_size(space->cell)) == 0 &&
           (!a.column || memcmp(a.column, b.column, a.count * sizeof *a.column) == 0);
}

bool twins_find(const struct space *space, int32_t *first, struct error *error)
{
    struct pool pool = {.error = error};
    uint64_t slots = 2 * (uint64_t)space->rows + 1;
    uint64_t *hash = POOL_TAKE(&pool, uint64_t, space->rows);
    int32_t *table = POOL_TAKE(&pool, int32_t, (int64_t)slots); /* a row + 1, or 0 */
    if (pool.failed)
        return pool_free(&pool);
#pragma omp parallel for
    for (int64_t i = 0; i < space->rows; i++)
        hash[i] = hash_row(space, space_row(space, i));
    for (int32_t i = 0; i < space->rows; i++)
        for (uint64_t slot = hash[i] % slots;; slot = (slot + 1) % slots) {
            if (table[slot] == 0)
                table[slot] = i + 1;
            first[i] = table[slot] - 1;
            if (hash[first[i]] == hash[i] && are_twins(space, space_row(space, first[i]), space_row(space, i)))
                break;
        }
    return pool_free(&pool);
}
