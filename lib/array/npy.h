/* NumPy's .npy format, versions 1 to 3, alone or as a member of a .npz file. */
#ifndef SEEP_ARRAY_NPY_H
#define SEEP_ARRAY_NPY_H

#include "array/stored.h"

struct npy_header {
    struct shape shape;
    bool column_major, is_big_endian;
    char type;            /* NumPy's letter for the kind of element */
    int64_t item_size;    /* in bytes */
    int64_t data_offset;  /* from the start of the file */
    const char *obstacle; /* what the array holds that seep cannot use, or NULL */
};

/* Parse the header from the first bytes of a file. */
bool npy_read_header(const char *bytes, int64_t size, struct npy_header *header, struct error *error);

/* Read a whole file from a block of malloc's, which this may take, leaving NULL. */
bool npy_load(char **block, int64_t size, struct stored_array *out, struct error *error);

#endif
