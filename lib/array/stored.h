/* An array as its file stores it, and the way from there to a sample a row. */
#ifndef SEEP_ARRAY_STORED_H
#define SEEP_ARRAY_STORED_H

#include "array/array.h"

enum { MOST_AXES = 4 };

struct shape {
    int axes;
    int64_t length[MOST_AXES];
};

/* The product of the lengths; it saturates like size_product. */
int64_t shape_count(const struct shape *shape);

/* At most one axis is longer than 1. */
bool shape_is_vector(const struct shape *shape);

/* How many samples the array holds as features. */
int64_t shape_samples(const struct shape *shape, bool transpose);

/* For messages, as in printf("%s", shape_text(&shape).text). */
struct shape_text {
    char text[MOST_AXES * 24];
};
struct shape_text shape_text(const struct shape *shape);

/* 64-bit integers wait in the place of float64 values, so that a long id can keep every digit. */
enum stored_kind { STORED_NUMBERS, STORED_INT64, STORED_UINT64, STORED_TEXT };

struct stored_array {
    enum stored_kind kind;
    struct shape shape;
    bool column_major;    /* the first axis varies fastest; a sparse matrix then holds the transpose */
    bool is_boolean;      /* any value but 0 stands for 1 */
    struct matrix matrix; /* if dense, only its type and values count */
    struct names text;
};

/* Take the data that starts at `offset` of a block from malloc, reversing the bytes of each unit if that is over 1. */
void *take_bytes(char **block, int64_t offset, int64_t size, int64_t swapped_unit);

/* Is a file in this byte order the other way round from this machine? */
static inline bool needs_swap(bool is_big_endian)
{
    return is_big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

/* Turn any 64-bit integers into float64, in place. */
void stored_narrow(struct stored_array *stored);

/* Append up to `count` code points that lie `stride` apart, as UTF-8. A zero ends them. */
bool stored_add_text(struct stored_array *stored, const uint32_t *codes, int64_t count, int64_t stride,
                     struct error *error);

/* Give the array the form that the request's role asks for. This frees it, whatever happens. */
bool stored_deliver(struct stored_array *stored, const struct array_request *request, struct array *out,
                    struct error *error);

void stored_free(struct stored_array *stored);

#endif
