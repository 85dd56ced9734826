/* Some rows, named by a list or by a range. */
#ifndef SEEP_SEARCH_ROW_SET_H
#define SEEP_SEARCH_ROW_SET_H

#include "base/numbers.h"

#include <stddef.h>

/* list[0 .. count), or with a NULL list the rows from `first`. */
struct row_set {
    int64_t first, count;
    const int32_t *list;
};

static inline int64_t row_set_at(struct row_set set, int64_t place)
{
    return set.list ? set.list[place] : set.first + place;
}

/* At most `count` rows from place `from`; none if that is past the end. */
static inline struct row_set row_set_slice(struct row_set set, int64_t from, int64_t count)
{
    from = min64(from, set.count);
    return (struct row_set){set.first + from, min64(count, set.count - from), set.list ? set.list + from : NULL};
}

#endif
