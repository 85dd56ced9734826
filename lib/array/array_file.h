/* Arrays from users' files: .npy, .npz, MATLAB, Octave, Matrix Market, svmlight and IDX. */
#ifndef SEEP_ARRAY_ARRAY_FILE_H
#define SEEP_ARRAY_ARRAY_FILE_H

#include "array/array.h"

/* Does the input begin like one of these formats? */
bool array_recognise(const struct input *in);

/*
 * Read a recognised input, whose bytes this may take or overwrite. Time and memory are linear in the data, and no size
 * is believed until it has been held against the bytes that exist. Messages name the file.
 */
bool array_read(struct input *in, const struct array_request *request, struct array *out, struct error *error);

#endif
