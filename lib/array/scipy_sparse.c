#include "array/scipy_sparse.h"

#include "array/entries.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

/* The arrays of one matrix, whose names all start alike. */
struct sparse_parts {
    const struct archive *archive;
    char prefix[256];
    int64_t rows, columns;
};

struct integers {
    int64_t count;
    int64_t *at;
};

static struct sparse_parts group_of(const struct archive *archive, const struct archive_entry *data)
{
    struct sparse_parts group = {.archive = archive};
    memcpy(group.prefix, data->name, strlen(data->name) - strlen("data"));
    return group;
}

static struct archive_entry *find_part(const struct sparse_parts *group, const char *part)
{
    char name[sizeof group->prefix + 16];
    snprintf(name, sizeof name, "%s%s", group->prefix, part);
    struct archive_entry *member = archive_find(group->archive, name);
    return member && !member->is_sparse ? member : NULL;
}

/* Diagonals and blocks have two or three axes, which may be in Fortran's order. */
static bool put_last_axis_fastest(struct stored_array *stored, struct error *error)
{
    const struct shape *shape = &stored->shape;
    int64_t count = shape_count(shape), size = element_size(stored->matrix.type);
    char *turned = allocate(count, (size_t)size, error);
    if (!turned)
        return false;
    for (int64_t from = 0; from < count; from++) {
        int64_t to = 0, rest = from;
        for (int a = 0; a < shape->axes; rest /= shape->length[a++])
            to = to * shape->length[a] + rest % shape->length[a];
        memcpy(turned + to * size, (char *)stored->matrix.values + from * size, (size_t)size);
    }
    free(stored->matrix.values);
    stored->matrix.values = turned;
    stored->column_major = false;
    return true;
}

static bool load_part(const struct sparse_parts *group, const char *part, bool is_text, struct stored_array *out,
                      struct error *error)
{
    const struct archive_entry *member = find_part(group, part);
    if (!member)
        return FAIL(error, "the sparse matrix has no array %s%s", group->prefix, part);
    if (!group->archive->load(group->archive, member, out, error))
        return false;
    stored_narrow(out);
    if ((out->kind == STORED_TEXT) != is_text)
        return FAIL(error, "the sparse matrix is corrupt: %s has the wrong type", member->name);
    return is_text || !out->column_major || put_last_axis_fastest(out, error);
}

static double value_at(const struct stored_array *stored, int64_t i)
{
    double value;
    elements_to_f64(stored->matrix.type, element_at(stored->matrix.type, stored->matrix.values, i), 1, &value);
    return value;
}

static bool load_integers(const struct sparse_parts *group, const char *part, struct integers *out, struct error *error)
{
    struct stored_array stored = {0};
    bool ok = load_part(group, part, false, &stored, error) && ALLOCATE(out->at, shape_count(&stored.shape), error);
    out->count = ok ? shape_count(&stored.shape) : 0;
    for (int64_t i = 0; ok && i < out->count; i++) {
        double value = value_at(&stored, i);
        ok = (value > -0x1p53 && value < 0x1p53) ||
             FAIL(error, "the sparse matrix is corrupt: %s holds %g", part, value);
        out->at[i] = ok ? (int64_t)value : 0;
    }
    stored_free(&stored);
    return ok;
}

static bool list_group(struct archive *archive, int64_t place, struct error *error)
{
    struct sparse_parts group = group_of(archive, &archive->members[place]);
    if (!find_part(&group, "shape") || !(find_part(&group, "indptr") || find_part(&group, "format")))
        return true;
    struct integers shape = {0};
    struct archive_entry whole = {
        .shape.axes = 2, .is_sparse = true, .obstacle = archive->members[place].obstacle, .place = place};
    bool ok = load_integers(&group, "shape", &shape, error);
    if (ok && shape.count == 2)
        memcpy(whole.shape.length, shape.at, 2 * sizeof *shape.at);
    else
        whole.obstacle = "a sparse array that is not a matrix";
    free(shape.at);

    const char *parts[] = {"data", "shape", "format", "indices", "indptr", "row", "col", "offsets", "_is_array"};
    for (int64_t i = 0; i < COUNT_OF(parts); i++) {
        struct archive_entry *part = find_part(&group, parts[i]);
        if (part)
            part->is_part = true;
    }
    int64_t length = (int64_t)strlen(group.prefix);
    length -= length > 0 && strchr("_.", group.prefix[length - 1]);
    return ok && archive_add(archive, length ? group.prefix : "matrix", length ? length : 6, whole, error);
}

bool scipy_sparse_list(struct archive *archive, struct error *error)
{
    for (int64_t i = 0, count = archive->count; i < count; i++) {
        const char *name = archive->members[i].name;
        if (strlen(name) >= 4 && strcmp(name + strlen(name) - 4, "data") == 0 && !list_group(archive, i, error))
            return false;
    }
    return true;
}

static bool fail_to_fit(struct error *error)
{
    return FAIL(error, "the sparse matrix is corrupt: its arrays do not fit its shape or one another");
}

/*
 * Compressed rows are seep's own layout, and compressed columns are its transpose, so the values stay where they are.
 */
static bool adopt_compressed(const struct sparse_parts *group, struct integers *pointers,
                             const struct integers *indices, struct stored_array *data, struct error *error)
{
    struct matrix *m = &data->matrix;
    m->rows = data->column_major ? group->columns : group->rows;
    m->columns = data->column_major ? group->rows : group->columns;
    if (pointers->count != m->rows + 1 || indices->count != shape_count(&data->shape))
        return fail_to_fit(error);
    if (!ALLOCATE(m->column, indices->count, error))
        return false;
    for (int64_t e = 0; e < indices->count; e++)
        m->column[e] = (int32_t)max64(-1, min64(indices->at[e], INT32_MAX));
    m->start = pointers->at;
    pointers->at = NULL;
    return entries_tidy(m, indices->count, error);
}

static bool add_entry(const struct sparse_parts *group, struct edge_list *list, int64_t row, int64_t column,
                      double value, struct error *error)
{
    if (row < 0 || row >= group->rows || column < 0 || column >= group->columns)
        return fail_to_fit(error);
    return value == 0 || edge_list_add(list, row, column, value, error);
}

static bool list_coordinates(const struct sparse_parts *group, const struct integers *rows,
                             const struct integers *columns, const struct stored_array *data, struct edge_list *list,
                             struct error *error)
{
    bool ok = (rows->count == columns->count && rows->count == shape_count(&data->shape)) || fail_to_fit(error);
    for (int64_t e = 0; ok && e < rows->count; e++)
        ok = add_entry(group, list, rows->at[e], columns->at[e], value_at(data, e), error);
    return ok;
}

static bool list_blocks(const struct sparse_parts *group, const struct integers *pointers,
                        const struct integers *indices, const struct stored_array *data, struct edge_list *list,
                        struct error *error)
{
    int64_t height = data->shape.length[1], width = data->shape.length[2];
    if (data->shape.axes != 3 || data->shape.length[0] != indices->count || min64(height, width) == 0 ||
        size_product(pointers->count - 1, height) != group->rows)
        return fail_to_fit(error);
    bool ok = true;
    for (int64_t i = 0; ok && i + 1 < pointers->count; i++) {
        if (pointers->at[0] != 0 || pointers->at[i] > pointers->at[i + 1] || pointers->at[i + 1] > indices->count)
            return fail_to_fit(error);
        for (int64_t block = pointers->at[i]; ok && block < pointers->at[i + 1]; block++) {
            int64_t left = min64(size_product(indices->at[block], width), group->columns);
            for (int64_t k = 0; ok && k < height * width; k++)
                ok = add_entry(group, list, i * height + k / width, left + k % width,
                               value_at(data, block * height * width + k), error);
        }
    }
    return ok;
}

static bool list_diagonals(const struct sparse_parts *group, const struct integers *offsets,
                           const struct stored_array *data, struct edge_list *list, struct error *error)
{
    int64_t length = data->shape.length[1];
    bool ok = (data->shape.axes == 2 && data->shape.length[0] == offsets->count) || fail_to_fit(error);
    for (int64_t d = 0; ok && d < offsets->count; d++) {
        int64_t offset = offsets->at[d], end = min64(min64(length, group->columns), group->rows + offset);
        for (int64_t j = max64(0, offset); ok && j < end; j++)
            ok = add_entry(group, list, j - offset, j, value_at(data, d * length + j), error);
    }
    return ok;
}

/* Replace the data by the matrix of the listed entries, in the data's working type. */
static bool adopt_entries(const struct sparse_parts *group, const struct edge_list *list, struct stored_array *data,
                          struct error *error)
{
    struct matrix wide = {0};
    enum element type = element_working_type(data->matrix.type);
    matrix_free(&data->matrix);
    bool ok = entries_gather(list, group->rows, group->columns, &wide, error) &&
              matrix_convert(&wide, type, &data->matrix, error);
    matrix_free(&wide);
    return ok;
}

static bool assemble(const struct sparse_parts *group, const char *format, struct stored_array *data,
                     struct error *error)
{
    struct integers first = {0}, second = {0};
    struct edge_list list = {0};
    bool ok;
    data->column_major = strcmp(format, "csc") == 0;
    if (strcmp(format, "csr") == 0 || data->column_major)
        ok = load_integers(group, "indptr", &first, error) && load_integers(group, "indices", &second, error) &&
             adopt_compressed(group, &first, &second, data, error);
    else if (strcmp(format, "coo") == 0)
        ok = load_integers(group, "row", &first, error) && load_integers(group, "col", &second, error) &&
             list_coordinates(group, &first, &second, data, &list, error) && adopt_entries(group, &list, data, error);
    else if (strcmp(format, "bsr") == 0)
        ok = load_integers(group, "indptr", &first, error) && load_integers(group, "indices", &second, error) &&
             list_blocks(group, &first, &second, data, &list, error) && adopt_entries(group, &list, data, error);
    else if (strcmp(format, "dia") == 0)
        ok = load_integers(group, "offsets", &first, error) && list_diagonals(group, &first, data, &list, error) &&
             adopt_entries(group, &list, data, error);
    else
        ok = FAIL(error, "the sparse format \"%s\" is unknown; save the matrix as csr", format);
    free(first.at);
    free(second.at);
    free(list.edges);
    return ok;
}

bool scipy_sparse_load(const struct archive *archive, const struct archive_entry *member, struct stored_array *out,
                       struct error *error)
{
    struct sparse_parts group = group_of(archive, &archive->members[member->place]);
    group.rows = member->shape.length[0];
    group.columns = member->shape.length[1];
    struct stored_array format = {0};
    bool ok = (!find_part(&group, "format") || load_part(&group, "format", true, &format, error)) &&
              load_part(&group, "data", false, out, error) &&
              entries_check_shape(group.rows, group.columns, shape_count(&out->shape), error) &&
              assemble(&group, format.text.count ? names_at(&format.text, 0) : "csr", out, error);
    out->shape = member->shape;
    stored_free(&format);
    return ok;
}
