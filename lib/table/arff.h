/* Weka's ARFF, dense or sparse, as rows of cells. On failure, the splitter's row.line says where. */
#ifndef SEEP_TABLE_ARFF_H
#define SEEP_TABLE_ARFF_H

#include "matrix/names.h"
#include "text/splitter.h"

/* Start from {0}. */
struct arff {
    struct names zeros; /* for each attribute, the value that a sparse row leaves out */
    bool *nominal;
    struct splitter pairs; /* room for a sparse row */
    bool has_weights;      /* a row that was read had one */
};

bool arff_recognise(const char *text);

/* Read the attributes' names from s->next, and move that to the data. */
bool arff_read_header(struct arff *a, struct splitter *s, struct names *names, struct error *error);

/* Split the next row, as splitter_next does. A missing value is an empty cell. */
bool arff_next(struct arff *a, struct splitter *s, struct error *error);

void arff_free(struct arff *a);

#endif
