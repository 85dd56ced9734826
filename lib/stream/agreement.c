#include "stream/agreement.h"

#include <string.h>

bool compare_records(const struct bundle *a, const struct bundle *b, const char *name, double tolerance,
                     struct buffer *difference, struct error *error)
{
    int64_t in_a = contents_find(&a->contents, name), in_b = contents_find(&b->contents, name);
    if (in_a < 0 && in_b < 0)
        return FAIL(error, "neither stream has a record %s", name);
    if (in_a < 0 || in_b < 0) {
        buffer_print(difference, "only in the %s", in_a < 0 ? "second" : "first");
        return true;
    }
    const char *type_in_a = a->contents.entries[in_a].type, *type_in_b = b->contents.entries[in_b].type;
    const struct record_type *type = record_type_named(type_in_a);
    const void *p = a->values[in_a], *q = b->values[in_b];
    const struct comparison how = {tolerance, strcmp(name, "Z") == 0, difference};
    if (strcmp(type_in_a, type_in_b) != 0)
        buffer_print(difference, "of type %s against %s", type_in_a, type_in_b);
    else if (!type->compare)
        return FAIL(error, "%s is of type %s, which cannot be compared", name, type_in_a);
    else if (type->rows && !type->compares_any_shape && type->rows(p) != type->rows(q))
        buffer_print(difference, "%" PRId64 " long against %" PRId64, type->rows(p), type->rows(q));
    else
        return type->compare(p, q, &how, error);
    return true;
}
