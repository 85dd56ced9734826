/* What is asked of a file of arrays, and what comes of it. */
#ifndef SEEP_ARRAY_ARRAY_H
#define SEEP_ARRAY_ARRAY_H

#include "matrix/images.h"
#include "text/input.h"

/* What the caller wants. It guides the choice in a file that holds several arrays. */
enum array_role {
    ARRAY_FEATURES, /* gives ARRAY_MATRIX or ARRAY_IMAGES, and perhaps labels */
    ARRAY_GRAPH,    /* gives a square ARRAY_MATRIX */
    ARRAY_NAMES,    /* labels or ids; gives ARRAY_TEXT */
};

struct array_request {
    enum array_role role;
    const char *name; /* the NAME of FILE:NAME, or NULL to find the array */
    bool transpose;   /* samples run along the last axis, not the first */
};

enum array_kind { ARRAY_MATRIX, ARRAY_IMAGES, ARRAY_TEXT };

/* A sample a row, in the file's element type; 64-bit integers become float64. NaN and infinity come through. */
struct array {
    enum array_kind kind;
    struct matrix matrix;
    struct images images;
    struct names text;   /* numbers are spelled out, 3.0 as "3"; NaN is "" */
    struct names labels; /* spelled likewise, if the file has labels beside its features; otherwise empty */
    bool open_width;     /* svmlight does not say how many columns there are, so the matrix may be widened */
    bool from_zero;      /* svmlight: its columns were numbered from 0 */
};

/* Spell equal numbers, such as +1, 1 and 1.0, as the first of them is spelled. Linear. */
bool array_merge_equal_numbers(struct names *labels, struct error *error);

void array_free(struct array *array);

#endif
