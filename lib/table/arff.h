/* Weka's ARFF, dense or sparse, as a table. Only table.c needs this. */
#ifndef SEEP_TABLE_ARFF_H
#define SEEP_TABLE_ARFF_H

#include "table/table.h"

bool arff_recognise(const char *text);

/* Read the attributes from t->body, and move it to the data. */
bool arff_read_header(struct table *t, struct error *error);

/* Split the next row into t->splitter, as splitter_next does. A missing value is an empty cell. */
bool arff_next(struct table *t, struct error *error);

#endif
