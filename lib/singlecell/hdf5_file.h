/*
 * An HDF5 file through libhdf5, which is never let open another: external links, external storage and virtual datasets
 * are refused. Objects go by their paths, which messages name.
 */
#ifndef SEEP_SINGLECELL_HDF5_FILE_H
#define SEEP_SINGLECELL_HDF5_FILE_H

#include "array/stored.h"

#include <hdf5.h>

struct hdf5_file {
    hid_t id, link_access;
    int64_t size;
    bool met_external_link;
};

/* Open in->path, or else the bytes that `in` holds. Close the file even after a failure, and do not move it. */
bool hdf5_open(const struct input *in, struct hdf5_file *file, struct error *error);
void hdf5_close(struct hdf5_file *file);

/* A path, as in hdf5_path("obs", name).text. One that is too long is empty, and so names nothing. */
struct hdf5_path {
    char text[512];
};
struct hdf5_path hdf5_path(const char *group, const char *name);

/* Fails on a link to another file, and on damage. */
enum hdf5_kind { HDF5_ABSENT, HDF5_GROUP, HDF5_DATASET };
bool hdf5_find(struct hdf5_file *file, const char *path, enum hdf5_kind *kind, struct error *error);

/* Append the names in a group, if there is such a group. */
bool hdf5_list(struct hdf5_file *file, const char *path, struct names *names, struct error *error);

/* An attribute that is one text, or else ""; and whether there is one that is two integers. */
struct hdf5_path hdf5_text_attribute(struct hdf5_file *file, const char *path, const char *name);
bool hdf5_pair_attribute(struct hdf5_file *file, const char *path, const char *name, int64_t pair[2]);

/* A vector or a matrix. Start from {0}. */
struct hdf5_dataset {
    hid_t id, type;
    const char *path; /* borrowed */
    struct shape shape;
    int64_t chunk_rows; /* reading a multiple of these inflates nothing twice */
};

/* Fails unless it has that many axes, its filters are known, and its size is believable for the bytes that it has. */
bool hdf5_dataset_open(struct hdf5_file *file, const char *path, int axes, struct hdf5_dataset *out,
                       struct error *error);
void hdf5_dataset_close(struct hdf5_dataset *dataset);

/* Rows first .. first + count, converted to `type`. */
bool hdf5_dataset_read(const struct hdf5_dataset *dataset, int64_t first, int64_t count, hid_t type, void *out,
                       struct error *error);

/* Fails unless the vector is that long. */
bool hdf5_dataset_check_length(const struct hdf5_dataset *dataset, int64_t length, struct error *error);

#endif
