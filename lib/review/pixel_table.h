/* A table whose columns are the pixels of a picture, as hog --width took them. Such a row is shown as its picture. */
#ifndef SEEP_REVIEW_PIXEL_TABLE_H
#define SEEP_REVIEW_PIXEL_TABLE_H

#include "matrix/fit.h"
#include "picture/picture.h"

/* Start from {0}; free(is_pixel) ends it. */
struct pixel_table {
    struct image_shape shape;
    bool *is_pixel; /* for each of the table's columns; NULL if its rows are no pictures */
};

/* From the run's fit, which may be NULL. */
bool pixel_table_find(const struct fit *fit, int64_t columns, struct pixel_table *out, struct error *error);

/* A row's cells as a grey picture, whose values the caller frees. A cell that is no number is black. */
bool pixel_table_picture(const struct pixel_table *table, const struct names *cells, struct picture *out,
                         struct error *error);

#endif
