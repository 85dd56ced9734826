/*
 * A map from one picture to an array of floats. Each row is described on its own, so threads and shards change nothing.
 */
#ifndef SEEP_VISION_DESCRIPTOR_H
#define SEEP_VISION_DESCRIPTOR_H

#include "matrix/fit.h"
#include "picture/picture_file.h"

/* `options` points to the descriptor's own struct of options. */
struct descriptor {
    const char *name; /* of its command, and of its step in a fit */
    const char *from; /* the record that it reads, unless the user names another */
    const char *to;   /* "X" if it gives a vector of fixed length, or "patch" */

    /* The shape of the result, or why there can be none. */
    bool (*measure)(const void *options, struct image_shape in, struct image_shape *out, struct error *error);
    bool (*describe)(const void *options, const struct picture *in, float *out, struct error *error);

    /* Add the options to a fit as a step, and check such a step and read it back. They may borrow from it. */
    bool (*record)(const void *options, struct fit *fit, struct error *error);
    bool (*recall)(const struct fit_step *step, void *options, struct error *error);

    /* Does it shrink every picture to REDUCED_PICTURE pixels or fewer, and so need no more? NULL means no. */
    bool (*shrinks)(const void *options);
};

static inline bool descriptor_shrinks(const struct descriptor *descriptor, const void *options)
{
    return descriptor->shrinks && descriptor->shrinks(options);
}

/* Describe every picture, on all cores. After a failure, *bad is the first picture that had one. */
bool describe_pictures(const struct descriptor *descriptor, const void *options, const struct images *in,
                       struct images *out, int64_t *bad, struct error *error);

/* Append rows first .. first + count of x as grey pictures of this width, in x's type if it is dense. */
bool pictures_from_rows(const struct matrix *x, int64_t first, int64_t count, int64_t width, struct images *out,
                        struct error *error);

/* Move descriptions of equal size into a matrix, leaving none. */
void descriptions_to_matrix(struct images *descriptions, struct matrix *out);

/* For `record`: add a step that begins with these numbers and has room for `extra` more. */
struct fit_step *step_record(struct fit *fit, const char *kind, const double *numbers, int64_t count, int64_t extra,
                             struct error *error);

/* For `recall`: is the step's number at `place` there, and from least to most? */
bool step_number(const struct fit_step *step, int64_t place, double least, double most, double *value,
                 struct error *error);
bool step_integer(const struct fit_step *step, int64_t place, int64_t least, int64_t most, int64_t *value,
                  struct error *error);

/* For `shrinks`. */
bool always_shrinks(const void *options);

/* The options of a descriptor that looks at a picture, then at half its size, and so on. */
enum { MOST_SCALES = 6 };
struct scale_options {
    int64_t scales;
};

bool scales_record(const struct scale_options *how, const char *kind, struct fit *fit, struct error *error);
bool scales_recall(const struct fit_step *step, void *options, struct error *error);

#endif
