#include "singlecell/hdf5_file.h"

#include "array/archive.h"
#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

static herr_t keep_innermost(unsigned depth, const H5E_error2_t *entry, void *cause)
{
    if (depth == 0)
        error_set(cause, "%s", entry->desc ? entry->desc : "");
    return 0;
}

/* Call it before libhdf5 is called again. */
static bool fail_in_library(struct error *error)
{
    struct error cause = {"libhdf5 cannot read it"};
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);
    return FAIL(error, "cut short or corrupt (%.*s)", (int)strcspn(cause.text, "\n"), cause.text);
}

static herr_t refuse_link(const char *parent_file, const char *parent_group, const char *child_file,
                          const char *child_object, unsigned *flags, hid_t access, void *file)
{
    (void)parent_file, (void)parent_group, (void)child_file, (void)child_object, (void)flags, (void)access;
    ((struct hdf5_file *)file)->met_external_link = true;
    return -1;
}

bool hdf5_open(const struct input *in, struct hdf5_file *file, struct error *error)
{
    /* After some damage the library cannot shut down cleanly, and says so at length. */
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    *file = (struct hdf5_file){.link_access = H5Pcreate(H5P_DATASET_ACCESS)};
    H5Pset_elink_cb(file->link_access, refuse_link, file);
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    /* Network file systems often have no locks, and a notebook may hold one. */
    H5Pset_file_locking(access, false, true);
    H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
    bool ok = in->path || (H5Pset_fapl_core(access, 1 << 20, false) >= 0 &&
                           H5Pset_file_image(access, in->bytes, (size_t)in->size) >= 0);
    /* An image needs a name that no file has. */
    file->id = ok ? H5Fopen(in->path ? in->path : "/dev/null/image", H5F_ACC_RDONLY, access) : -1;
    hsize_t size = 0;
    ok = (file->id >= 0 && H5Fget_filesize(file->id, &size) >= 0) || fail_in_library(error);
    file->size = (int64_t)size;
    H5Pclose(access);
    return ok;
}

void hdf5_close(struct hdf5_file *file)
{
    H5Fclose(file->id);
    H5Pclose(file->link_access);
}

struct hdf5_path hdf5_path(const char *group, const char *name)
{
    struct hdf5_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", group, name) >= (int)sizeof path.text)
        path.text[0] = '\0';
    return path;
}

static bool fail_to_open(const struct hdf5_file *file, const char *path, struct error *error)
{
    if (file->met_external_link)
        return FAIL(error, "%s is a link to another file, which is never followed; copy the data into this one", path);
    return fail_in_library(error) || FAIL_IN(error, "%s", path);
}

bool hdf5_find(struct hdf5_file *file, const char *path, enum hdf5_kind *kind, struct error *error)
{
    struct hdf5_path walked = {""};
    *kind = HDF5_ABSENT;
    if (strlen(path) >= sizeof walked.text)
        return true;
    /* Asking for a link whose group is missing would count as damage, so go a step at a time. */
    for (size_t end = 0; path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        memcpy(walked.text, path, end);
        htri_t exists = *kind == HDF5_DATASET ? 0 : H5Lexists(file->id, walked.text, file->link_access);
        *kind = HDF5_ABSENT;
        if (exists == 0)
            return true;
        hid_t object = exists > 0 ? H5Oopen(file->id, walked.text, file->link_access) : -1;
        if (object < 0)
            return fail_to_open(file, walked.text, error);
        *kind = H5Iget_type(object) == H5I_GROUP ? HDF5_GROUP : HDF5_DATASET;
        H5Oclose(object);
    }
    return true;
}

static herr_t list_link(hid_t group, const char *name, const H5L_info_t *link, void *names)
{
    (void)group, (void)link;
    struct error error;
    return names_add(names, name, &error) ? ((struct names *)names)->count >= MOST_MEMBERS : -1;
}

bool hdf5_list(struct hdf5_file *file, const char *path, struct names *names, struct error *error)
{
    enum hdf5_kind kind;
    return hdf5_find(file, path, &kind, error) && (kind != HDF5_GROUP ||
                                                   H5Literate_by_name(file->id, path, H5_INDEX_NAME, H5_ITER_INC, NULL,
                                                                      list_link, names, file->link_access) >= 0 ||
                                                   fail_to_open(file, path, error));
}

/* The attribute, if it has that many values; otherwise -1, on which every call fails harmlessly. */
static hid_t open_attribute(struct hdf5_file *file, const char *path, const char *name, int64_t count)
{
    hid_t attribute = H5Aopen_by_name(file->id, path, name, H5P_DEFAULT, file->link_access);
    hid_t space = H5Aget_space(attribute);
    bool fits = H5Sget_simple_extent_npoints(space) == count;
    H5Sclose(space);
    if (!fits)
        H5Aclose(attribute);
    return fits ? attribute : -1;
}

struct hdf5_path hdf5_text_attribute(struct hdf5_file *file, const char *path, const char *name)
{
    struct hdf5_path out = {""};
    hid_t attribute = open_attribute(file, path, name, 1), type = H5Aget_type(attribute);
    char *text = NULL;
    if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) > 0) {
        if (H5Aread(attribute, type, &text) >= 0 && text)
            snprintf(out.text, sizeof out.text, "%s", text);
    } else if (H5Tget_class(type) == H5T_STRING && H5Tget_size(type) < sizeof out.text) {
        H5Aread(attribute, type, out.text);
    }
    H5free_memory(text);
    H5Tclose(type);
    H5Aclose(attribute);
    return out;
}

bool hdf5_pair_attribute(struct hdf5_file *file, const char *path, const char *name, int64_t pair[2])
{
    hid_t attribute = open_attribute(file, path, name, 2);
    bool found = H5Aread(attribute, H5T_NATIVE_INT64, pair) >= 0;
    H5Aclose(attribute);
    return found;
}

static bool check_storage(hid_t creation, struct error *error)
{
    if (H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) != 0)
        return FAIL(error, "its values are stored in another file, which is never opened; copy them into this one");
    for (int i = 0; i < H5Pget_nfilters(creation); i++) {
        char name[40] = "";
        H5Z_filter_t filter = H5Pget_filter2(creation, (unsigned)i, NULL, NULL, NULL, sizeof name, name, NULL);
        if (H5Zfilter_avail(filter) <= 0)
            return FAIL(error,
                        "it is compressed with the filter %d (%s), which libhdf5 lacks here; "
                        "save the file again with compression=\"gzip\" or none",
                        filter, *name ? name : "unnamed");
    }
    return true;
}

static struct shape shape_of(int axes, const hsize_t lengths[2])
{
    struct shape shape = {.axes = axes};
    for (int a = 0; a < 2; a++)
        shape.length[a] = lengths[a] > INT64_MAX ? INT64_MAX : (int64_t)lengths[a];
    return shape;
}

static bool read_shape(struct hdf5_dataset *dataset, int axes, struct error *error)
{
    hsize_t lengths[2] = {1, 1};
    hid_t space = H5Dget_space(dataset->id);
    bool fits = H5Sget_simple_extent_ndims(space) == axes && H5Sget_simple_extent_dims(space, lengths, NULL) == axes;
    H5Sclose(space);
    if (fits)
        dataset->shape = shape_of(axes, lengths);
    return fits || FAIL(error, "it is not a %s", axes == 1 ? "vector" : "matrix");
}

/* What was never written reads as zeros, so nothing else ties a shape to the file's size. */
static bool check_size(const struct hdf5_file *file, struct hdf5_dataset *dataset, hid_t creation, struct error *error)
{
    hsize_t lengths[2] = {1, 1}, stored = H5Dget_storage_size(dataset->id);
    if (H5Pget_layout(creation) == H5D_CHUNKED)
        H5Pget_chunk(creation, dataset->shape.axes, lengths);
    struct shape chunk = shape_of(dataset->shape.axes, lengths);
    dataset->chunk_rows = max64(chunk.length[0], 1);
    int64_t count = max64(shape_count(&dataset->shape), shape_count(&chunk));
    if (stored == 0 && shape_count(&dataset->shape) > 0)
        return FAIL(error, "corrupt: it claims a shape of %s, and no value of it was written",
                    shape_text(&dataset->shape).text);
    return input_may_inflate(shape_text(&dataset->shape).text,
                             stored > (hsize_t)file->size ? file->size : (int64_t)stored,
                             size_product(count, (int64_t)H5Tget_size(dataset->type)), error);
}

bool hdf5_dataset_open(struct hdf5_file *file, const char *path, int axes, struct hdf5_dataset *out,
                       struct error *error)
{
    enum hdf5_kind kind;
    if (!hdf5_find(file, path, &kind, error))
        return false;
    if (kind != HDF5_DATASET)
        return FAIL(error, "%s is %s", path, kind == HDF5_ABSENT ? "missing" : "a group where an array is expected");
    *out = (struct hdf5_dataset){.id = H5Dopen2(file->id, path, file->link_access), .path = path};
    if (out->id < 0)
        return fail_to_open(file, path, error);
    out->type = H5Dget_type(out->id);
    hid_t creation = H5Dget_create_plist(out->id);
    bool ok = (creation >= 0 || fail_in_library(error)) && check_storage(creation, error) &&
              read_shape(out, axes, error) && check_size(file, out, creation, error);
    H5Pclose(creation);
    return ok || FAIL_IN(error, "%s", path);
}

void hdf5_dataset_close(struct hdf5_dataset *dataset)
{
    if (dataset->id > 0) {
        H5Tclose(dataset->type);
        H5Dclose(dataset->id);
    }
    *dataset = (struct hdf5_dataset){0};
}

bool hdf5_dataset_read(const struct hdf5_dataset *dataset, int64_t first, int64_t count, hid_t type, void *out,
                       struct error *error)
{
    if (count == 0)
        return true;
    H5T_class_t class = H5Tget_class(dataset->type);
    if (H5Tget_class(type) != H5T_STRING && class != H5T_INTEGER && class != H5T_FLOAT && class != H5T_ENUM)
        return FAIL(error, "%s does not hold plain numbers", dataset->path);
    hsize_t start[] = {(hsize_t)first, 0}, lengths[] = {(hsize_t)count, (hsize_t)dataset->shape.length[1]};
    hid_t from = H5Dget_space(dataset->id), to = H5Screate_simple(dataset->shape.axes, lengths, NULL);
    bool ok = (H5Sselect_hyperslab(from, H5S_SELECT_SET, start, NULL, lengths, NULL) >= 0 &&
               H5Dread(dataset->id, type, to, from, H5P_DEFAULT, out) >= 0) ||
              fail_in_library(error) || FAIL_IN(error, "%s", dataset->path);
    H5Sclose(from);
    H5Sclose(to);
    return ok;
}

bool hdf5_dataset_check_length(const struct hdf5_dataset *dataset, int64_t length, struct error *error)
{
    return dataset->shape.length[0] == length ||
           FAIL(error, "corrupt: %s has %" PRId64 " entries where the shape calls for %" PRId64, dataset->path,
                dataset->shape.length[0], length);
}
