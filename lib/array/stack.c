#include "array/stack.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"

#include <string.h>

void array_count_from_zero(struct array *array)
{
    if (!array->open_width || array->from_zero)
        return;
    for (int64_t e = 0; e < matrix_entries(&array->matrix); e++)
        array->matrix.column[e]++;
    array->matrix.columns++;
    array->from_zero = true;
}

static int64_t rows_of(const struct array *array)
{
    return array->kind == ARRAY_IMAGES ? array->images.count : array->matrix.rows;
}

static enum element common_type(const struct array *parts, int64_t count)
{
    enum element first = parts->kind == ARRAY_IMAGES ? parts->images.type : parts->matrix.type;
    bool same = true, fits_float = true;
    for (const struct array *part = parts; part < parts + count; part++) {
        enum element type = part->kind == ARRAY_IMAGES ? part->images.type : part->matrix.type;
        same &= type == first;
        fits_float &= type == ELEMENT_F32 || element_size(type) <= 2;
    }
    return same ? first : fits_float ? ELEMENT_F32 : ELEMENT_F64;
}

static void copy_as(enum element from_type, const void *from, int64_t count, enum element to_type, void *to)
{
    if (from_type == to_type)
        memcpy(to, from, (size_t)(count * element_size(to_type)));
    else if (to_type == ELEMENT_F64)
        elements_to_f64(from_type, from, count, to);
    else
        elements_to_f32(from_type, from, count, to);
}

static bool stack_images(struct array *parts, int64_t count, struct images *all, struct error *error)
{
    all->type = common_type(parts, count);
    for (struct array *part = parts; part < parts + count; part++) {
        const struct images *images = &part->images;
        for (int64_t i = 0; i < images->count; i++) {
            if (!images_add(all, images->at[i].shape, error))
                return false;
            copy_as(images->type, images_values(images, i), image_size(images->at[i].shape), all->type,
                    images_values(all, all->count - 1));
        }
        images_free(&part->images);
    }
    return true;
}

/* Copy m to the rows of a sparse matrix from `first` on, without the zeros of a dense one. */
static void append_sparse(const struct matrix *m, struct matrix *all, int64_t first)
{
    int64_t to = all->start[first];
    for (int64_t i = 0; i < m->rows; all->start[first + ++i] = to)
        for (int64_t start = matrix_row_start(m, i), e = start; e < matrix_row_start(m, i + 1); e++) {
            double value;
            elements_to_f64(m->type, element_at(m->type, m->values, e), 1, &value);
            if (value == 0)
                continue;
            copy_as(m->type, element_at(m->type, m->values, e), 1, all->type, element_at(all->type, all->values, to));
            all->column[to++] = matrix_is_sparse(m) ? m->column[e] : (int32_t)(e - start);
        }
}

static bool find_width(struct array *parts, const char *const *names, int64_t count, int64_t *width,
                       struct error *error)
{
    bool from_zero = false;
    for (int64_t i = 0; i < count; i++)
        from_zero |= parts[i].from_zero;
    int64_t widest = 0;
    for (int64_t i = 0; i < count; i++) {
        if (from_zero)
            array_count_from_zero(&parts[i]);
        widest = parts[i].matrix.columns > parts[widest].matrix.columns ? i : widest;
    }
    *width = parts[widest].matrix.columns;
    for (int64_t i = 0; i < count; i++) {
        if (parts[i].matrix.columns != *width && !parts[i].open_width)
            return FAIL(error,
                        "%s has %" PRId64 " columns and %s has %" PRId64 ", so they cannot be stacked; "
                        "--transpose is for samples in columns",
                        names[i], parts[i].matrix.columns, names[widest], *width);
        parts->open_width &= parts[i].open_width;
    }
    return true;
}

static bool stack_matrices(struct array *parts, int64_t count, int64_t width, struct matrix *all, struct error *error)
{
    int64_t rows = 0, entries = 0;
    bool sparse = false;
    for (const struct array *part = parts; part < parts + count; part++) {
        rows += part->matrix.rows;
        entries += matrix_entries(&part->matrix);
        sparse |= matrix_is_sparse(&part->matrix);
    }
    enum element type = common_type(parts, count);
    if (!(sparse ? matrix_sparse(all, rows, width, entries, type, error) : matrix_dense(all, rows, width, type, error)))
        return false;
    for (int64_t i = 0, first = 0; i < count; i++) {
        struct matrix *m = &parts[i].matrix;
        if (sparse)
            append_sparse(m, all, first);
        else
            copy_as(m->type, m->values, matrix_entries(m), type, element_at(type, all->values, first * width));
        first += m->rows;
        matrix_free(m);
    }
    return true;
}

static bool stack_labels(const struct array *parts, int64_t count, struct names *all, struct error *error)
{
    bool any = false, any_svmlight = false;
    for (const struct array *part = parts; part < parts + count; part++) {
        any |= part->labels.count > 0;
        any_svmlight |= part->open_width;
    }
    for (const struct array *part = parts; any && part < parts + count; part++)
        for (int64_t i = 0; i < rows_of(part); i++)
            if (!names_add(all, i < part->labels.count ? names_at(&part->labels, i) : "", error))
                return false;
    return !any_svmlight || array_merge_equal_numbers(all, error);
}

bool stack_arrays(struct array *parts, const char *const *names, int64_t count, struct error *error)
{
    if (count == 1)
        return true;
    int64_t rows = 0, width = 0;
    for (int64_t i = 0; i < count; i++) {
        if (parts[i].kind != parts->kind)
            return FAIL(error, "only one of %s and %s holds images, so they cannot be stacked", names[0], names[i]);
        rows += rows_of(&parts[i]);
    }
    if (rows > MOST_ROWS)
        return FAIL(error, "the files have more rows than the limit of %d", MOST_ROWS);
    struct array all = {.kind = parts->kind};
    bool ok = stack_labels(parts, count, &all.labels, error) &&
              (all.kind == ARRAY_IMAGES ? stack_images(parts, count, &all.images, error)
                                        : find_width(parts, names, count, &width, error) &&
                                              stack_matrices(parts, count, width, &all.matrix, error));
    all.open_width = parts->open_width;
    all.from_zero = parts->from_zero;
    array_free(parts);
    *parts = all;
    return ok;
}
