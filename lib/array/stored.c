#include "array/stored.h"

#include "array/entries.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

int64_t shape_count(const struct shape *shape)
{
    int64_t count = 1;
    for (int a = 0; a < shape->axes; a++)
        count = size_product(count, shape->length[a]);
    return count;
}

bool shape_is_vector(const struct shape *shape)
{
    int long_axes = 0;
    for (int a = 0; a < shape->axes; a++)
        long_axes += shape->length[a] > 1;
    return long_axes <= 1;
}

int64_t shape_samples(const struct shape *shape, bool transpose)
{
    if (shape->axes < 2)
        return transpose ? 1 : shape_count(shape);
    return shape->length[transpose ? shape->axes - 1 : 0];
}

struct shape_text shape_text(const struct shape *shape)
{
    struct shape_text out = {"1"};
    for (int a = 0, used = 0; a < shape->axes; a++)
        used +=
            snprintf(out.text + used, sizeof out.text - (size_t)used, "%s%" PRId64, a ? " x " : "", shape->length[a]);
    return out;
}

void *take_bytes(char **block, int64_t offset, int64_t size, int64_t swapped_unit)
{
    void *data = memmove(*block, *block + offset, (size_t)size);
    *block = NULL;
    for (int64_t i = 0; swapped_unit == 2 && i < size / 2; i++)
        ((uint16_t *)data)[i] = __builtin_bswap16(((uint16_t *)data)[i]);
    for (int64_t i = 0; swapped_unit == 4 && i < size / 4; i++)
        ((uint32_t *)data)[i] = __builtin_bswap32(((uint32_t *)data)[i]);
    for (int64_t i = 0; swapped_unit == 8 && i < size / 8; i++)
        ((uint64_t *)data)[i] = __builtin_bswap64(((uint64_t *)data)[i]);
    return data;
}

void stored_narrow(struct stored_array *stored)
{
    if (stored->kind != STORED_INT64 && stored->kind != STORED_UINT64)
        return;
    char *values = stored->matrix.values;
    for (int64_t i = 0, count = shape_count(&stored->shape); i < count; i++) {
        uint64_t bits;
        memcpy(&bits, values + 8 * i, 8);
        double value = stored->kind == STORED_INT64 ? (double)(int64_t)bits : (double)bits;
        memcpy(values + 8 * i, &value, 8);
    }
    stored->kind = STORED_NUMBERS;
}

static bool add_utf8(struct buffer *text, uint32_t code)
{
    if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return false;
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4];
    for (int i = extra; i > 0; i--, code >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code & 0x3f));
    bytes[0] = (uint8_t)(lead[extra] | code);
    buffer_add(text, bytes, extra + 1);
    return true;
}

bool stored_add_text(struct stored_array *stored, const uint32_t *codes, int64_t count, int64_t stride,
                     struct error *error)
{
    struct buffer text = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < count && codes[i * stride] != 0; i++)
        ok = add_utf8(&text, codes[i * stride]) ||
             FAIL(error, "text %" PRId64 " is not Unicode", stored->text.count + 1);
    ok = ok && buffer_check(&text, error) && names_add(&stored->text, buffer_text(&text), error);
    buffer_free(&text);
    return ok;
}

/* Whole numbers never take an exponent, so that they match the same label or id in a text file. */
static void spell_real(double value, bool is_double, char text[NUMBER_SIZE])
{
    if (isnan(value))
        text[0] = '\0';
    else if (value == floor(value) && fabs(value) < 0x1p63)
        snprintf(text, NUMBER_SIZE, "%" PRId64, (int64_t)value);
    else if (is_double)
        number_spell(value, text);
    else
        number_spell_float((float)value, text);
}

static bool spell_numbers(const struct stored_array *stored, struct names *out, struct error *error)
{
    const struct matrix *m = &stored->matrix;
    for (int64_t i = 0, count = shape_count(&stored->shape); i < count; i++) {
        char text[NUMBER_SIZE];
        double value;
        if (stored->kind == STORED_INT64) {
            snprintf(text, sizeof text, "%" PRId64, ((const int64_t *)m->values)[i]);
        } else if (stored->kind == STORED_UINT64) {
            snprintf(text, sizeof text, "%" PRIu64, ((const uint64_t *)m->values)[i]);
        } else {
            elements_to_f64(m->type, element_at(m->type, m->values, i), 1, &value);
            spell_real(value, m->type == ELEMENT_F64, text);
        }
        if (!names_add(out, text, error))
            return false;
    }
    return true;
}

static void replace_matrix(struct matrix *m, struct matrix fresh)
{
    matrix_free(m);
    *m = fresh;
}

static bool deliver_names(struct stored_array *stored, struct array *out, struct error *error)
{
    out->kind = ARRAY_TEXT;
    if (!shape_is_vector(&stored->shape))
        return FAIL(error, "labels and ids must be a vector, with one entry a row, but this array is %s",
                    shape_text(&stored->shape).text);
    if (stored->kind == STORED_TEXT) {
        out->text = stored->text;
        stored->text = (struct names){0};
        return true;
    }
    if (matrix_is_sparse(&stored->matrix)) {
        struct matrix dense;
        if (!matrix_densify(&stored->matrix, element_working_type(stored->matrix.type), &dense, error))
            return false;
        replace_matrix(&stored->matrix, dense);
    }
    return spell_numbers(stored, &out->text, error);
}

/* Leave each sample's values together, in the order in which the file had them. */
static bool put_samples_in_rows(struct stored_array *stored, bool transpose, struct error *error)
{
    int64_t rows = shape_samples(&stored->shape, transpose), columns = shape_count(&stored->shape) / rows;
    if (rows > MOST_ROWS || columns > MOST_COLUMNS)
        return FAIL(error, "an array of %s is past the limit of %d rows and %d columns",
                    shape_text(&stored->shape).text, MOST_ROWS, MOST_COLUMNS);
    struct matrix *m = &stored->matrix, turned;
    if (matrix_is_sparse(m) && !entries_check_shape(rows, columns, matrix_entries(m), error))
        return false;
    bool in_columns = transpose != stored->column_major;
    m->rows = in_columns ? columns : rows;
    m->columns = in_columns ? rows : columns;
    if (!in_columns)
        return true;
    if (!matrix_transpose(m, &turned, error))
        return false;
    replace_matrix(m, turned);
    return true;
}

/* One axis of a picture, and how far apart its values lie within a sample. */
struct axis {
    int64_t length, stride;
};

/* Height, width and channels. Channels come last, unless only the first axis looks like them, as in PyTorch. */
static void find_picture_axes(const struct stored_array *stored, bool transpose, struct axis axis[3])
{
    const int64_t *length = stored->shape.length + !transpose;
    int64_t a = length[0], b = length[1], c = stored->shape.axes == 4 ? length[2] : 1;
    struct axis stored_axis[] = {{a, stored->column_major ? 1 : b * c},
                                 {b, stored->column_major ? a : c},
                                 {c, stored->column_major ? a * b : 1}};
    bool channels_first = (a == 1 || a == 3) && c > 4;
    for (int i = 0; i < 3; i++)
        axis[i] = stored_axis[(i + channels_first) % 3];
}

static bool reorder_pixels(struct matrix *m, const struct axis axis[3], struct error *error)
{
    if (axis[1].stride == axis[2].length && axis[0].stride == axis[1].length * axis[2].length)
        return true;
    size_t size = (size_t)element_size(m->type);
    char *before = allocate(m->columns, size, error);
    for (int64_t i = 0; before && i < m->rows; i++) {
        char *to = element_at(m->type, m->values, i * m->columns);
        memcpy(before, to, (size_t)m->columns * size);
        for (int64_t y = 0; y < axis[0].length; y++)
            for (int64_t x = 0; x < axis[1].length; x++)
                for (int64_t c = 0; c < axis[2].length; c++, to += size)
                    memcpy(to, before + (size_t)(y * axis[0].stride + x * axis[1].stride + c * axis[2].stride) * size,
                           size);
    }
    bool ok = before != NULL;
    free(before);
    return ok;
}

static bool deliver_images(struct stored_array *stored, bool transpose, struct array *out, struct error *error)
{
    struct axis axis[3];
    find_picture_axes(stored, transpose, axis);
    if (max64(axis[0].length, max64(axis[1].length, axis[2].length)) > MOST_IMAGE_SIDE)
        return FAIL(error, "as a stack of images, %s is past the limit of %d pixels a side; try %s --transpose",
                    shape_text(&stored->shape).text, MOST_IMAGE_SIDE, transpose ? "without" : "with");
    struct matrix *m = &stored->matrix;
    struct images *images = &out->images;
    if (!reorder_pixels(m, axis, error) || !ALLOCATE(images->at, m->rows, error))
        return false;
    struct image_shape shape = {(int32_t)axis[0].length, (int32_t)axis[1].length, (int32_t)axis[2].length};
    for (int64_t i = 0; i < m->rows; i++)
        images->at[i] = (struct image_place){shape, i * m->columns};
    images->type = m->type;
    images->count = images->capacity = m->rows;
    images->value_count = images->value_capacity = m->rows * m->columns;
    images->values = m->values;
    m->values = NULL;
    out->kind = ARRAY_IMAGES;
    return true;
}

/* A true byte may be any but 0, and repeated entries of a sparse matrix have been added up. */
static void make_truths_one(struct stored_array *stored)
{
    stored_narrow(stored);
    struct matrix *m = &stored->matrix;
    int64_t count = matrix_is_sparse(m) ? matrix_entries(m) : shape_count(&stored->shape);
    if (element_size(m->type) == 1)
        for (int64_t e = 0; e < count; e++)
            ((uint8_t *)m->values)[e] = ((uint8_t *)m->values)[e] != 0;
    else if (m->type == ELEMENT_F32)
        for (int64_t e = 0; e < count; e++)
            ((float *)m->values)[e] = ((float *)m->values)[e] != 0;
    else if (m->type == ELEMENT_F64)
        for (int64_t e = 0; e < count; e++)
            ((double *)m->values)[e] = ((double *)m->values)[e] != 0;
}

static bool deliver(struct stored_array *stored, const struct array_request *request, struct array *out,
                    struct error *error)
{
    const struct shape *shape = &stored->shape;
    if (shape_count(shape) == 0)
        return FAIL(error, "the array is empty (%s)", shape_text(shape).text);
    if (stored->is_boolean && stored->kind != STORED_TEXT)
        make_truths_one(stored);
    if (request->role == ARRAY_NAMES)
        return deliver_names(stored, out, error);
    if (stored->kind == STORED_TEXT)
        return FAIL(error, "the array holds text, which can be --labels or --ids, but not features or a graph");
    if (request->role == ARRAY_GRAPH && (shape->axes != 2 || shape->length[0] != shape->length[1]))
        return FAIL(error, "a graph must be a square matrix, but this array is %s", shape_text(shape).text);
    stored_narrow(stored);
    if (!put_samples_in_rows(stored, request->transpose, error))
        return false;
    if (shape->axes > 2)
        return deliver_images(stored, request->transpose, out, error);
    out->kind = ARRAY_MATRIX;
    out->matrix = stored->matrix;
    stored->matrix = (struct matrix){0};
    return true;
}

bool stored_deliver(struct stored_array *stored, const struct array_request *request, struct array *out,
                    struct error *error)
{
    bool ok = deliver(stored, request, out, error);
    stored_free(stored);
    return ok;
}

void stored_free(struct stored_array *stored)
{
    matrix_free(&stored->matrix);
    names_free(&stored->text);
    *stored = (struct stored_array){0};
}
