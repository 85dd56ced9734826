#include "search/postings.h"

#include <math.h>
#include <string.h>

/* Rows are counted by the power of two above their length, which is within twice of sorting them. */
static int64_t most_entries(const struct space *space, int64_t rows)
{
    int64_t rows_of_size[32] = {0}, entries_of_size[32] = {0}, entries = 0;
    for (int64_t i = 0; i < space->rows; i++) {
        const int64_t count = space_row_as(space, i, true).count;
        const int size = 32 - __builtin_clz((uint32_t)count | 1);
        rows_of_size[size]++;
        entries_of_size[size] += count;
    }
    for (int size = 31; size >= 0 && rows > 0; size--) {
        entries += min64(entries_of_size[size], rows << size);
        rows -= rows_of_size[size];
    }
    return entries;
}

struct postings postings_take(struct arena *arena, const struct space *space, int64_t rows)
{
    const int64_t entries = most_entries(space, rows);
    struct postings index = {.buckets = 1};
    while (index.buckets < min64(space->columns, 2 * entries))
        index.buckets *= 2;
    index.start = ARENA_TAKE(arena, int64_t, index.buckets + 1);
    index.entry = ARENA_TAKE(arena, struct posting, entries);
    index.blank = ARENA_TAKE(arena, float, rows);
    return index;
}

static bool has_common_column(const struct sketch *sketch, struct row row)
{
    for (int64_t e = 0; sketch->words > 0 && e < row.count; e++)
        if (sketch->place[row.column[e]])
            return true;
    return false;
}

void postings_fill(struct postings *index, const struct space *space, const struct sketch *sketch, struct row_set rows)
{
    const int64_t mask = index->buckets - 1;
    memset(index->start, 0, (size_t)(index->buckets + 1) * sizeof *index->start);
    for (int64_t place = 0; place < rows.count; place++) {
        const struct row row = space_row_as(space, row_set_at(rows, place), true);
        index->blank[place] = has_common_column(sketch, row) ? 0 : INFINITY;
        for (int64_t e = 0; e < row.count; e++)
            index->start[row.column[e] & mask] += !sketch->place[row.column[e]];
    }
    for (int64_t b = 0; b < index->buckets; b++)
        index->start[b + 1] += index->start[b];
    for (int64_t place = rows.count - 1; place >= 0; place--) {
        const int64_t i = row_set_at(rows, place);
        const struct row row = space_row_as(space, i, true);
        const double factor = sketch_factor(space, sketch, i);
        for (int64_t e = 0; e < row.count; e++)
            if (!sketch->place[row.column[e]])
                index->entry[--index->start[row.column[e] & mask]] = (struct posting){
                    row.column[e], (int32_t)place, (float)(factor * cell_at(space->cell, row.values, e))};
    }
}

static void start_products(const struct postings *index, bool is_all_rare, float *extra, int64_t width)
{
    if (!is_all_rare)
        memcpy(extra, index->blank, (size_t)width * sizeof *extra);
    for (int64_t place = 0; is_all_rare && place < width; place++)
        extra[place] = INFINITY;
}

/* A place holds INFINITY until its first product. Which is the first cannot be predicted, so there is no branch. */
static void add_product(float *sum, float product)
{
    uint32_t bits;
    memcpy(&bits, sum, sizeof bits);
    bits &= 0U - (bits != 0x7F800000U);
    float held;
    memcpy(&held, &bits, sizeof held);
    *sum = held + product;
}

void postings_multiply(const struct postings *index, const struct space *space, const struct sketch *sketch, int64_t i,
                       bool bars_disjoint, float *extra, int64_t width)
{
    const struct row row = space_row_as(space, i, true);
    const double factor = -2 * sketch_factor(space, sketch, i);
    const int64_t mask = index->buckets - 1;
    for (int64_t e = 0; e < row.count; e++)
        __builtin_prefetch(index->entry + index->start[row.column[e] & mask]);
    if (bars_disjoint)
        start_products(index, !has_common_column(sketch, row), extra, width);
    else
        memset(extra, 0, (size_t)width * sizeof *extra);
    for (int64_t e = 0; e < row.count; e++) {
        const int32_t column = row.column[e];
        const int64_t *start = &index->start[column & mask];
        const float value = (float)(factor * cell_at(space->cell, row.values, e));
        for (const struct posting *p = index->entry + start[0], *end = index->entry + start[1]; p < end; p++)
            if (p->column == column)
                add_product(&extra[p->place], value * p->value);
    }
}
