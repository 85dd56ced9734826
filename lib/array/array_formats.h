/* The readers behind array_read, one a format. Their messages leave the file's name to it. */
#ifndef SEEP_ARRAY_ARRAY_FORMATS_H
#define SEEP_ARRAY_ARRAY_FORMATS_H

#include "array/array.h"

struct array_format {
    bool (*recognise)(const struct input *in);
    bool (*read)(struct input *in, const struct array_request *request, struct array *out, struct error *error);
    bool has_names;
};

extern const struct array_format npy_format, npz_format, matlab_format, octave_format, idx_format, matrix_market_format,
    svmlight_format;

#endif
