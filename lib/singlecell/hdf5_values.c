#include "singlecell/hdf5_values.h"

#include "array/entries.h"
#include "array/narrow_values.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "text/text.h"

#include <string.h>

enum { BLOCK_VALUES = 1 << 18, MOST_BLOCK_VALUES = 1 << 25, BLOCK_TEXTS = 256 };

static bool add_text(const char *text, int64_t length, const struct hdf5_file *file, struct names *out,
                     struct error *error)
{
    /* Any number of texts may point to the same bytes of the file. */
    return names_add_bytes(out, text, length, error) && input_may_inflate("texts", file->size, out->text.size, error) &&
           (text_is_utf8(names_at(out, out->count - 1)) || FAIL(error, "text %" PRId64 " is not UTF-8", out->count));
}

static bool read_texts(const struct hdf5_file *file, const struct hdf5_dataset *dataset, struct names *out,
                       struct error *error)
{
    bool is_variable = H5Tis_variable_str(dataset->type) > 0,
         is_padded = H5Tget_strpad(dataset->type) == H5T_STR_SPACEPAD;
    int64_t size = (int64_t)H5Tget_size(dataset->type), length = dataset->shape.length[0];
    if (size > MOST_TEXT)
        return FAIL(error, "%s: its texts are past the limit of %d bytes", dataset->path, MOST_TEXT);
    int64_t block = is_variable ? BLOCK_TEXTS : max64(MOST_TEXT / max64(size, 1), 1);
    void *room = allocate(block, (size_t)size, error);
    char **pointers = room;
    bool ok = room;
    for (int64_t first = 0; ok && first < length; first += block) {
        int64_t count = min64(block, length - first);
        memset(room, 0, (size_t)(count * size));
        ok = hdf5_dataset_read(dataset, first, count, dataset->type, room, error);
        for (int64_t i = 0; ok && i < count; i++) {
            const char *text = !is_variable ? (char *)room + i * size : pointers[i] ? pointers[i] : "";
            int64_t used = (int64_t)(is_variable ? strlen(text) : strnlen(text, (size_t)size));
            while (is_padded && used > 0 && text[used - 1] == ' ')
                used--;
            ok = add_text(text, used, file, out, error) || FAIL_IN(error, "%s", dataset->path);
            if (is_variable)
                H5free_memory(pointers[i]);
        }
    }
    free(room);
    return ok;
}

/* h5py stores Booleans as an enumeration. They are spelled as pandas would write them. */
static bool spell_booleans(const int64_t *values, int64_t count, struct names *out, struct error *error)
{
    bool ok = true;
    for (int64_t i = 0; ok && i < count; i++)
        ok = names_add(out, values[i] ? "True" : "False", error);
    return ok;
}

static bool read_spelled(const struct hdf5_dataset *dataset, struct names *out, struct error *error)
{
    H5T_class_t class = H5Tget_class(dataset->type);
    int64_t count = dataset->shape.length[0];
    struct stored_array stored = {.shape = dataset->shape};
    struct array spelled = {0};
    hid_t type = H5T_NATIVE_DOUBLE;
    if (class != H5T_FLOAT) {
        stored.kind = H5Tget_sign(dataset->type) == H5T_SGN_NONE ? STORED_UINT64 : STORED_INT64;
        type = stored.kind == STORED_UINT64 ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64;
    } else if (H5Tget_size(dataset->type) <= sizeof(float)) {
        stored.matrix.type = ELEMENT_F32;
        type = H5T_NATIVE_FLOAT;
    }
    bool ok = matrix_dense(&stored.matrix, count, 1, stored.matrix.type, error) &&
              hdf5_dataset_read(dataset, 0, count, type, stored.matrix.values, error);
    if (ok && class == H5T_ENUM && H5Tget_nmembers(dataset->type) == 2)
        ok = spell_booleans(stored.matrix.values, count, &spelled.text, error);
    else if (ok && count > 0)
        ok = stored_deliver(&stored, &(struct array_request){.role = ARRAY_NAMES}, &spelled, error);
    *out = spelled.text;
    stored_free(&stored);
    return ok;
}

bool hdf5_read_names(struct hdf5_file *file, const char *path, int64_t length, struct names *out, struct error *error)
{
    struct hdf5_dataset dataset = {0};
    bool ok = hdf5_dataset_open(file, path, 1, &dataset, error) &&
              (length == ANY_LENGTH || hdf5_dataset_check_length(&dataset, length, error)) &&
              (H5Tget_class(dataset.type) == H5T_STRING ? read_texts(file, &dataset, out, error)
                                                        : read_spelled(&dataset, out, error));
    hdf5_dataset_close(&dataset);
    return ok;
}

bool hdf5_read_integers(struct hdf5_file *file, const char *path, int64_t length, int64_t **out, struct error *error)
{
    struct hdf5_dataset dataset = {0};
    bool ok = hdf5_dataset_open(file, path, 1, &dataset, error) && hdf5_dataset_check_length(&dataset, length, error) &&
              ALLOCATE(*out, length, error) && hdf5_dataset_read(&dataset, 0, length, H5T_NATIVE_INT64, *out, error);
    hdf5_dataset_close(&dataset);
    return ok;
}

/* A dataset's numbers, a block of rows at a time. */
struct block_reader {
    struct hdf5_dataset dataset;
    struct matrix block;
    int64_t most_rows;
};

static bool start_blocks(struct block_reader *r, struct error *error)
{
    const struct hdf5_dataset *dataset = &r->dataset;
    int64_t width = max64(dataset->shape.length[1], 1), chunk_values = size_product(dataset->chunk_rows, width);
    r->most_rows = chunk_values > MOST_BLOCK_VALUES ? ceil_div(MOST_BLOCK_VALUES, width)
                                                    : ceil_div(BLOCK_VALUES, chunk_values) * dataset->chunk_rows;
    r->most_rows = min64(r->most_rows, dataset->shape.length[0]);
    bool fits_float = H5Tget_size(dataset->type) <= (H5Tget_class(dataset->type) == H5T_FLOAT ? 4 : 2);
    return matrix_dense(&r->block, r->most_rows, width, fits_float ? ELEMENT_F32 : ELEMENT_F64, error);
}

static bool read_block(struct block_reader *r, int64_t first, int64_t end, struct error *error)
{
    r->block.rows = min64(r->most_rows, end - first);
    return hdf5_dataset_read(&r->dataset, first, r->block.rows,
                             r->block.type == ELEMENT_F32 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE, r->block.values,
                             error);
}

static void end_blocks(struct block_reader *r)
{
    hdf5_dataset_close(&r->dataset);
    matrix_free(&r->block);
}

static inline double block_value(const struct matrix *block, int64_t e)
{
    return block->type == ELEMENT_F32 ? ((const float *)block->values)[e] : ((const double *)block->values)[e];
}

/* The test by which the sparse form of float32 values is the smaller. */
static bool is_mostly_zeros(const struct matrix *block)
{
    int64_t zeros = 0;
    for (int64_t e = 0; e < matrix_entries(block); e++)
        zeros += block_value(block, e) == 0;
    return 2 * zeros > matrix_entries(block);
}

/* Note where the block's other values lie, and move them to its front. Returns how many there are, or -1. */
static int64_t drop_zeros(struct matrix *block, int64_t first, struct matrix *out, int64_t *capacity,
                          struct error *error)
{
    int64_t kept = 0, before = out->start[first];
    for (int64_t i = 0; i < block->rows; out->start[first + ++i] = before + kept) {
        if (!GROW(out->column, *capacity, before + kept + block->columns, error))
            return -1;
        for (int64_t j = 0; j < block->columns; j++) {
            double value = block_value(block, i * block->columns + j);
            if (value == 0)
                continue;
            out->column[before + kept] = (int32_t)j;
            if (block->type == ELEMENT_F32)
                ((float *)block->values)[kept++] = (float)value;
            else
                ((double *)block->values)[kept++] = value;
        }
    }
    return kept;
}

bool hdf5_read_dense(struct hdf5_file *file, const char *path, struct matrix *out, struct error *error)
{
    struct block_reader r = {0};
    struct narrow_values values = narrow_values_start();
    bool ok = hdf5_dataset_open(file, path, 2, &r.dataset, error);
    int64_t rows = r.dataset.shape.length[0], columns = r.dataset.shape.length[1], capacity = 0;
    *out = (struct matrix){.rows = rows, .columns = columns};
    ok = ok && (min64(rows, columns) > 0 || FAIL(error, "%s is empty", path)) &&
         entries_check_shape(rows, columns, rows, error) && start_blocks(&r, error);
    for (int64_t first = 0; ok && first < rows; first += r.most_rows) {
        ok = read_block(&r, first, rows, error);
        if (ok && first == 0 && is_mostly_zeros(&r.block))
            ok = ALLOCATE(out->start, rows + 1, error);
        int64_t count = ok && out->start ? drop_zeros(&r.block, first, out, &capacity, error) : r.block.rows * columns;
        ok = ok && count >= 0 && narrow_values_add(&values, r.block.type, r.block.values, count, error);
    }
    narrow_values_give(&values, out);
    end_blocks(&r);
    return ok;
}

bool hdf5_read_compressed(struct hdf5_file *file, const char *group, int64_t rows, int64_t columns, struct matrix *out,
                          struct error *error)
{
    struct hdf5_path data = hdf5_path(group, "data"), indices = hdf5_path(group, "indices");
    struct hdf5_dataset pattern = {0};
    struct block_reader r = {0};
    struct narrow_values values = narrow_values_start();
    *out = (struct matrix){.rows = rows, .columns = columns};
    bool ok = entries_check_shape(rows, columns, rows, error) &&
              hdf5_dataset_open(file, data.text, 1, &r.dataset, error) &&
              hdf5_dataset_open(file, indices.text, 1, &pattern, error) &&
              hdf5_read_integers(file, hdf5_path(group, "indptr").text, rows + 1, &out->start, error);
    int64_t entries = ok ? out->start[rows] : 0;
    ok = ok && hdf5_dataset_check_length(&r.dataset, entries, error) &&
         hdf5_dataset_check_length(&pattern, entries, error) &&
         memory_check((double)entries * (sizeof *out->column + 1), group, NULL, error) &&
         ALLOCATE(out->column, entries, error) &&
         hdf5_dataset_read(&pattern, 0, entries, H5T_NATIVE_INT32, out->column, error) && start_blocks(&r, error) &&
         narrow_values_reserve(&values, entries, error);
    for (int64_t first = 0; ok && first < entries; first += r.most_rows)
        ok = read_block(&r, first, entries, error) &&
             narrow_values_add(&values, r.block.type, r.block.values, r.block.rows, error);
    narrow_values_give(&values, out);
    end_blocks(&r);
    hdf5_dataset_close(&pattern);
    return ok && (entries_tidy(out, entries, error) || FAIL_IN(error, "%s", group));
}
