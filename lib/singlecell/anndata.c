#include "singlecell/anndata.h"

#include "array/entries.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "singlecell/hdf5_values.h"
#include "text/cell.h"

#include <string.h>

enum { MOST_LISTED = 30 };

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A group's members, for a message. anndata's own start with an underscore. */
static void list_members(struct hdf5_file *file, const char *group, const char *prefix, struct buffer *list)
{
    struct names names = {0};
    struct error ignored;
    hdf5_list(file, group, &names, &ignored);
    for (int64_t i = 0; i < min64(names.count, MOST_LISTED); i++)
        if (*names_at(&names, i) != '_')
            buffer_print(list, "%s%s%s", list->size ? ", " : "", prefix, shown(names_at(&names, i)).text);
    if (names.count > MOST_LISTED)
        buffer_print(list, " and more");
    names_free(&names);
}

/* Plain values, or the nullable kind: a group of values and a mask. */
static bool read_values(struct hdf5_file *file, const char *path, int64_t length, struct names *out,
                        struct error *error)
{
    enum hdf5_kind kind;
    if (!hdf5_find(file, path, &kind, error))
        return false;
    if (kind != HDF5_GROUP)
        return hdf5_read_names(file, path, length, out, error);
    struct hdf5_path encoding = hdf5_text_attribute(file, path, "encoding-type");
    if (!starts_with(encoding.text, "nullable-"))
        return FAIL(error, "%s has the unknown encoding '%s'", path, shown(encoding.text).text);
    struct names values = {0};
    int64_t *is_missing = NULL;
    bool ok = hdf5_read_names(file, hdf5_path(path, "values").text, length, &values, error) &&
              hdf5_read_integers(file, hdf5_path(path, "mask").text, values.count, &is_missing, error);
    for (int64_t i = 0; ok && i < values.count; i++)
        ok = names_add(out, is_missing[i] ? "" : names_at(&values, i), error);
    names_free(&values);
    free(is_missing);
    return ok;
}

static bool read_categorical(struct hdf5_file *file, const char *codes_path, const char *categories_path,
                             int64_t length, struct names *out, struct error *error)
{
    struct names categories = {0};
    struct hdf5_dataset dataset = {0};
    int64_t *codes = NULL;
    bool ok = hdf5_dataset_open(file, codes_path, 1, &dataset, error);
    length = length == ANY_LENGTH ? dataset.shape.length[0] : length;
    hdf5_dataset_close(&dataset);
    ok = ok && hdf5_read_integers(file, codes_path, length, &codes, error) &&
         read_values(file, categories_path, ANY_LENGTH, &categories, error);
    for (int64_t i = 0; ok && i < length; i++)
        ok = codes[i] < -1 || codes[i] >= categories.count
                 ? FAIL(error, "corrupt: entry %" PRId64 " of %s is %" PRId64 ", and there are %" PRId64 " categories",
                        i + 1, codes_path, codes[i], categories.count)
                 : names_add(out, codes[i] < 0 ? "" : names_at(&categories, codes[i]), error) &&
                       input_may_inflate(codes_path, file->size, out->text.size, error);
    names_free(&categories);
    free(codes);
    return ok;
}

static bool read_column(struct hdf5_file *file, const char *frame, const char *name, int64_t length, struct names *out,
                        struct error *error)
{
    /* anndata 0.7 keeps the categories apart. */
    struct hdf5_path path = hdf5_path(frame, name), apart = hdf5_path(hdf5_path(frame, "__categories").text, name);
    enum hdf5_kind kind, apart_kind;
    if (!hdf5_find(file, path.text, &kind, error) || !hdf5_find(file, apart.text, &apart_kind, error))
        return false;
    if (kind == HDF5_ABSENT) {
        struct buffer list = {0};
        list_members(file, frame, "", &list);
        error_set(error, "%s has no column '%s'; it has %s", frame, shown(name).text,
                  list.size ? buffer_text(&list) : "none");
        buffer_free(&list);
        return false;
    }
    if (strcmp(hdf5_text_attribute(file, path.text, "encoding-type").text, "categorical") == 0)
        return read_categorical(file, hdf5_path(path.text, "codes").text, hdf5_path(path.text, "categories").text,
                                length, out, error);
    return apart_kind == HDF5_DATASET ? read_categorical(file, path.text, apart.text, length, out, error)
                                      : read_values(file, path.text, length, out, error);
}

static bool read_index(struct hdf5_file *file, const char *frame, struct names *out, struct error *error)
{
    enum hdf5_kind kind;
    if (!hdf5_find(file, frame, &kind, error))
        return false;
    if (kind == HDF5_DATASET)
        return FAIL(error, "it has the layout of anndata before 0.7; read it with anndata and write it again");
    if (kind == HDF5_ABSENT)
        return FAIL(error, "%s is missing", frame);
    struct hdf5_path name = hdf5_text_attribute(file, frame, "_index");
    return read_column(file, frame, *name.text ? name.text : "_index", ANY_LENGTH, out, error);
}

bool anndata_read_obs(struct hdf5_file *file, const struct assay_request *request, struct assay *out,
                      struct error *error)
{
    if (!read_index(file, "obs", &out->cells, error))
        return false;
    int64_t cells = out->cells.count;
    if (request->id_column)
        names_free(&out->cells);
    return (!request->id_column || read_column(file, "obs", request->id_column, cells, &out->cells, error)) &&
           (!request->label_column || read_column(file, "obs", request->label_column, cells, &out->labels, error));
}

static bool read_genes(struct hdf5_file *file, const char *frame, struct assay *out, struct error *error)
{
    /* scanpy keeps 10x's ids in this column. */
    enum hdf5_kind ids;
    return read_index(file, frame, &out->genes, error) &&
           hdf5_find(file, hdf5_path(frame, "gene_ids").text, &ids, error) &&
           (ids == HDF5_ABSENT || read_column(file, frame, "gene_ids", out->genes.count, &out->gene_ids, error));
}

/* columns may be ANY_LENGTH. */
static bool check_shape(const char *path, const int64_t shape[2], int64_t rows, int64_t columns, struct error *error)
{
    if (shape[0] != rows)
        return FAIL(error, "corrupt: %s claims %" PRId64 " rows, and obs has %" PRId64, path, shape[0], rows);
    if (columns != ANY_LENGTH && shape[1] != columns)
        return FAIL(error, "corrupt: %s claims %" PRId64 " columns, and var has %" PRId64, path, shape[1], columns);
    return (min64(shape[0], shape[1]) > 0 || FAIL(error, "%s is empty", path)) &&
           entries_check_shape(shape[0], shape[1], rows, error);
}

static bool read_dense(struct hdf5_file *file, const char *path, int64_t rows, int64_t columns, struct matrix *out,
                       struct error *error)
{
    struct hdf5_dataset dataset = {0};
    bool ok = hdf5_dataset_open(file, path, 2, &dataset, error) &&
              check_shape(path, dataset.shape.length, rows, columns, error);
    hdf5_dataset_close(&dataset);
    return ok && hdf5_read_dense(file, path, out, error);
}

static bool read_sparse(struct hdf5_file *file, const char *path, int64_t rows, int64_t columns, struct matrix *out,
                        struct error *error)
{
    struct hdf5_path encoding = hdf5_text_attribute(file, path, "encoding-type");
    bool by_column = strcmp(encoding.text, "csc_matrix") == 0;
    int64_t shape[2];
    if (!by_column && strcmp(encoding.text, "csr_matrix") != 0)
        return FAIL(error, "%s has the encoding '%s'; save it as an array, a csr_matrix or a csc_matrix", path,
                    shown(encoding.text).text);
    if (!hdf5_pair_attribute(file, path, "shape", shape))
        return FAIL(error, "corrupt: %s has no shape", path);
    if (!check_shape(path, shape, rows, columns, error))
        return false;
    if (!by_column)
        return hdf5_read_compressed(file, path, shape[0], shape[1], out, error);
    struct matrix turned = {0};
    bool ok =
        hdf5_read_compressed(file, path, shape[1], shape[0], &turned, error) && matrix_transpose(&turned, out, error);
    matrix_free(&turned);
    return ok;
}

static bool fail_listing(struct hdf5_file *file, const char *member, struct error *error)
{
    struct buffer list = {0};
    enum hdf5_kind kind;
    if (hdf5_find(file, "X", &kind, error) && kind != HDF5_ABSENT)
        buffer_print(&list, "X");
    if (hdf5_find(file, "raw/X", &kind, error) && kind != HDF5_ABSENT)
        buffer_print(&list, "%sraw", list.size ? ", " : "");
    list_members(file, "layers", "layers/", &list);
    list_members(file, "obsm", "obsm/", &list);
    list_members(file, "obsp", "obsp/", &list);
    error_set(error, "no matrix is called %s; after a colon, name one of: %s", shown(member).text,
              list.size ? buffer_text(&list) : "(there is none)");
    buffer_free(&list);
    return false;
}

bool anndata_read(struct hdf5_file *file, const struct assay_request *request, struct assay *out, struct error *error)
{
    const char *member = request->member ? request->member + (*request->member == '/') : "X";
    const char *path = strcmp(member, "raw") == 0 ? "raw/X" : member;
    const char *genes = strcmp(path, "raw/X") == 0                               ? "raw/var"
                        : strcmp(path, "X") == 0 || starts_with(path, "layers/") ? "var"
                                                                                 : NULL;
    enum hdf5_kind kind;
    if (!anndata_read_obs(file, request, out, error) || !hdf5_find(file, path, &kind, error))
        return false;
    if (kind == HDF5_ABSENT || !(genes || starts_with(path, "obsm/") || starts_with(path, "obsp/")) ||
        strcmp(hdf5_text_attribute(file, path, "encoding-type").text, "null") == 0)
        return fail_listing(file, member, error);
    return (!genes || read_genes(file, genes, out, error)) &&
           (kind == HDF5_GROUP ? read_sparse : read_dense)(file, path, out->cells.count,
                                                           genes ? out->genes.count : ANY_LENGTH, &out->x, error);
}
