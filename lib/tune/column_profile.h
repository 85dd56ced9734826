/* What a sample of rows shows about the kind of data that they are. */
#ifndef SEEP_TUNE_COLUMN_PROFILE_H
#define SEEP_TUNE_COLUMN_PROFILE_H

#include "matrix/matrix.h"

/* Deviations that differ by more than this are taken to be in different units. */
#define OTHER_UNITS 10.0

/* With more zeros than this share, rows are taken to be sparse. */
#define MOSTLY_ZERO 0.5

/* Constant columns count for nothing here, except in `zeros`. */
struct column_profile {
    int64_t columns;    /* that vary */
    int64_t two_valued; /* of those */
    double zeros;       /* their share of the cells */
    double largest;     /* of the cells, by size */
    bool has_fractions;
    bool is_centred;  /* nine columns in ten have a mean within half a deviation of 0, and both signs */
    double disparity; /* the greatest deviation over the median one; the lower median, so of two the smaller */
};

/* O(entries + columns log columns). */
bool profile_columns(const struct matrix *x, struct column_profile *out, struct error *error);

/*
 * If the rows are grey pictures laid out line by line, their width, or else 0. The sign of a picture is that a column
 * is like the next one, unlike those half a line away, and again like the one a whole line away. O(columns^1.5).
 */
bool guess_picture_width(const struct matrix *x, int64_t *width, struct error *error);

#endif
