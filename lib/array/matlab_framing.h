/*
 * The outer framing of MATLAB files before version 7.3. libmatio reads a variable that is cut short or corrupt as zeros
 * or noise, often without a word, so the framing and the checksums are tested first.
 */
#ifndef SEEP_ARRAY_MATLAB_FRAMING_H
#define SEEP_ARRAY_MATLAB_FRAMING_H

#include "text/input.h"

enum matlab_version { MATLAB_NONE, MATLAB_4, MATLAB_5_TO_7, MATLAB_7_3 };

enum matlab_version matlab_version(const struct input *in);

/* Do the variables fill the file exactly, and are their claims within the limits? O(variables). */
bool matlab_check_framing(const struct input *in, struct error *error);

/*
 * The most bytes that the variable at `place` can hold, in a file whose framing is sound. If it is compressed this
 * inflates it, in constant memory, and fails on a wrong checksum.
 */
bool matlab_measure(const struct input *in, int64_t place, int64_t *bytes, struct error *error);

/* A string, a categorical, a table or another object, of which libmatio gives not even the name. */
struct matlab_object {
    char name[64], class_name[64];
};

/* Find the next in a sound file of versions 5 to 7. Start with *offset at 0. O(variables) in all. */
bool matlab_next_object(const struct input *in, int64_t *offset, struct matlab_object *object);

#endif
