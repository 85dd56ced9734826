/* The record of what a pool said of each known row while that row's fold of the labels was hidden from it. */
#ifndef SEEP_POOL_LEFT_OUT_H
#define SEEP_POOL_LEFT_OUT_H

#include "matrix/labels.h"
#include "matrix/matrix.h"

/* A sparse float64 matrix, whose column trial x classes + class holds a probability. Other rows are empty. */
#define LEFT_OUT_RECORD "left-out"

/* Zeros, with a run of entries for each known row whose class has another label, if two classes have labels. */
bool left_out_create(const struct labels *y, struct matrix *left_out, struct error *error);

/* Fails unless a matrix from a stream could be this record for y. */
bool left_out_check(const struct matrix *left_out, const struct labels *y, struct error *error);

/* A row's probability for each of y's classes, or NULL if it was not left out in this trial. */
double *left_out_row(const struct matrix *left_out, const struct labels *y, int64_t trial, int64_t row);

#endif
